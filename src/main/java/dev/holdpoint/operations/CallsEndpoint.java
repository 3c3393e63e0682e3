package dev.holdpoint.operations;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.CallAdministration;
import dev.holdpoint.call.CallStatus;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "calls")
class CallsEndpoint {

    record Overview(CallAdministration.Counts counts, List<CallAdministration.Pending> oldestPending) {}

    record Cancelled(UUID id, CallStatus status) {}

    private final CallAdministration calls;

    CallsEndpoint(CallAdministration calls) {
        this.calls = calls;
    }

    @ReadOperation
    Overview overview() {
        return new Overview(calls.counts(), calls.oldestPending());
    }

    @DeleteOperation
    Cancelled cancel(@Selector UUID id) {
        return new Cancelled(id,
                calls.cancel(id).orElseThrow(() -> Problem.notFound("There is no call with that id.")));
    }
}
