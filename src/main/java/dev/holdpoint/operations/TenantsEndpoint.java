package dev.holdpoint.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.call.CallAdministration;
import dev.holdpoint.tenancy.TenantChange;
import dev.holdpoint.tenancy.TenantSummary;
import dev.holdpoint.tenancy.Tenants;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "tenants")
class TenantsEndpoint {

    record Standing(@JsonUnwrapped TenantSummary tenant, CallAdministration.Usage usage) {}

    record Standings(List<Standing> tenants, @Nullable String next) {}

    private final Tenants tenants;
    private final CallAdministration calls;

    TenantsEndpoint(Tenants tenants, CallAdministration calls) {
        this.tenants = tenants;
        this.calls = calls;
    }

    @ReadOperation
    Standings list(@Nullable String limit, @Nullable String cursor) {
        Page<TenantSummary> page = tenants.list(Paging.parse(limit, cursor));
        return new Standings(page.items().stream().map(this::standing).toList(), page.next());
    }

    @ReadOperation
    Standing read(@Selector UUID id) {
        return standing(tenants.read(id));
    }

    @WriteOperation
    Standing change(@Selector UUID id, @Nullable Boolean suspended, @Nullable Integer callsInFlight,
            @Nullable Integer heldStreams, @Nullable Integer pendingRequests, @Nullable Integer requestsPerSecond) {
        var change = new TenantChange(suspended, callsInFlight, heldStreams, pendingRequests, requestsPerSecond);
        // The actuator drops fields that it does not know, so a misspelt one would otherwise pass for a success.
        if (change.equals(new TenantChange(null, null, null, null, null))) {
            throw Problem.badRequest("Send one or more of: suspended, callsInFlight, heldStreams, pendingRequests,"
                    + " requestsPerSecond.");
        }
        tenants.change(id, change);
        return read(id);
    }

    private Standing standing(TenantSummary tenant) {
        return new Standing(tenant, calls.usage(tenant.id()));
    }
}
