package dev.holdpoint.facade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.cluster.Hints;
import dev.holdpoint.connector.ServerNotified;
import dev.holdpoint.endpoint.Catalogue;
import dev.holdpoint.event.Event;
import dev.holdpoint.event.Events;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Brings what belongs to no call to the clients that listen on this node. That a list has changed is no content, so it
 * goes to everybody on every node. All else goes only to the subject and conversation that the server said it to.
 */
@Component
class Announcements {

    static final String RESOURCE_UPDATED = "notifications/resources/updated";
    static final String TOOLS = "tools";
    static final List<String> LISTS = List.of(TOOLS, "prompts", "resources");

    private record Listener(Visit visit, Consumer<Message.Notification> sink) {}

    private final Roster<Listener> listeners = new Roster<>();
    private final Catalogue catalogue;
    private final Hints.Topic hint;

    Announcements(Catalogue catalogue, Hints hints, Events events) {
        this.catalogue = catalogue;
        hint = hints.topic("door-list", this::changedElsewhere);
        events.onCommitted(this::on);
    }

    static String changeOf(String list) {
        return "notifications/" + list + "/list_changed";
    }

    /** The sink must not block. */
    Registration ofServer(Visit visit, UUID endpointId, Consumer<Message.Notification> sink) {
        return listeners.add(endpointId, new Listener(visit, sink));
    }

    /** Tells of changes to endpoints, consent, and the shared and the subject's own credentials, as changes to the list of tools. */
    Registration ofSetUp(Visit visit, Consumer<Message.Notification> sink) {
        List<Registration> both = Stream.of(null, visit.subject()).distinct()
                .map(subject -> listeners.add(setUpOf(visit.access().tenantId(), visit.access().instance(), subject),
                        new Listener(visit, sink)))
                .toList();
        return () -> both.forEach(Registration::close);
    }

    @EventListener
    void on(ServerNotified said) {
        Optional<String> list = LISTS.stream().filter(name -> changeOf(name).equals(said.method())).findFirst();
        if (list.isPresent()) {
            changed(said.endpointId(), list.get());
        } else if (said.method().equals(Relay.LOG) || said.method().equals(RESOURCE_UPDATED)) {
            listeners.at(said.endpointId()).stream()
                    .filter(listener -> Objects.equals(listener.visit().subject(), said.subject())
                            && Objects.equals(listener.visit().conversation(), said.conversation()))
                    .forEach(listener -> listener.sink().accept(new Message.Notification(said.method(),
                            Envelope.copyOf(said.params()).without(Mcp.META))));
        }
    }

    private void on(Event event) {
        if (event.callId() == null && event.instance() != null
                && Stream.of("endpoint.", "consent.", "credential.").anyMatch(event.type()::startsWith)) {
            changed(setUpOf(event.tenantId(), event.instance(), event.subject()), TOOLS);
        }
    }

    private void changed(UUID source, String list) {
        tell(source, list);
        hint.send(list + "." + source);
    }

    private void changedElsewhere(String hinted) {
        int dot = hinted.indexOf('.');
        UUID source = UUID.fromString(hinted.substring(dot + 1));
        if (hinted.startsWith(TOOLS)) {
            catalogue.forget(source);
        }
        tell(source, hinted.substring(0, dot));
    }

    private void tell(UUID source, String list) {
        listeners.at(source)
                .forEach(listener -> listener.sink().accept(new Message.Notification(changeOf(list), Json.object())));
    }

    private static UUID setUpOf(UUID tenantId, String instance, @Nullable String subject) {
        return UUID.nameUUIDFromBytes((tenantId + instance + (subject == null ? "" : "/" + subject)).getBytes(UTF_8));
    }
}
