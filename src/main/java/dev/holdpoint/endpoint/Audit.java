package dev.holdpoint.endpoint;

import dev.holdpoint.event.Event;
import dev.holdpoint.event.Events;
import dev.holdpoint.store.Ids;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Records a change to an endpoint in the transaction that makes it. */
@Component
class Audit {

    private final Events events;
    private final Clock clock;

    Audit(Events events, Clock clock) {
        this.events = events;
        this.clock = clock;
    }

    void record(EndpointRef endpoint, String type, String actor, @Nullable String tool, @Nullable String subject,
            Map<String, Object> detail) {
        events.record(
                new Event(Ids.next(), endpoint.tenantId(), endpoint.instance(), type, clock.instant(), actor, null,
                        null, endpoint.name(), tool, subject, null, null, null, detail));
    }
}
