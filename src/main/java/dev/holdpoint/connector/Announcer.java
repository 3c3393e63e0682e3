package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import org.springframework.context.ApplicationEventPublisher;

/** Publishes what a server says that belongs to no call. */
final class Announcer {

    private final ApplicationEventPublisher events;

    Announcer(ApplicationEventPublisher events) {
        this.events = events;
    }

    /** Announces a change to a list or a resource. False for any other notification. */
    boolean ifChange(Wire wire, Message.Notification notification) {
        boolean change = notification.method().endsWith("/list_changed")
                || notification.method().equals("notifications/resources/updated");
        if (change) {
            announce(wire, notification);
        }
        return change;
    }

    void toolsChanged(Wire wire) {
        announce(wire, new Message.Notification("notifications/tools/list_changed", Json.object()));
    }

    void announce(Wire wire, Message.Notification notification) {
        Target target = wire.target();
        events.publishEvent(new ServerNotified(target.endpointId(), target.credentialId(), target.subject(),
                target.conversation(), notification.method(), wire.mask().over(notification.params())));
    }
}
