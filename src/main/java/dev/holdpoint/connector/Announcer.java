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
    boolean ifChange(Target target, Message.Notification notification) {
        boolean change = notification.method().endsWith("/list_changed")
                || notification.method().equals("notifications/resources/updated");
        if (change) {
            announce(target, notification);
        }
        return change;
    }

    void toolsChanged(Target target) {
        announce(target, new Message.Notification("notifications/tools/list_changed", Json.object()));
    }

    void announce(Target target, Message.Notification notification) {
        events.publishEvent(new ServerNotified(target.endpointId(), target.credentialId(), target.subject(),
                target.conversation(), notification.method(), new Mask(target).over(notification.params())));
    }
}
