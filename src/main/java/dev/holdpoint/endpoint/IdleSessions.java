package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Connector;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Hangs up on a server whose endpoint is gone. On other nodes its idle sessions last until they expire. */
@Component
class IdleSessions {

    private final Connector connector;

    IdleSessions(Connector connector) {
        this.connector = connector;
    }

    @TransactionalEventListener
    void on(EndpointRetired retired) {
        connector.forget(retired.endpointId());
    }
}
