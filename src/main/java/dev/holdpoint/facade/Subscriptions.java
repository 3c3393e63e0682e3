package dev.holdpoint.facade;

import dev.holdpoint.endpoint.EndpointView;
import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The long-lived streams: a legacy session's GET, and {@code subscriptions/listen} of revision 2026-07-28. */
@Component
class Subscriptions {

    /** What a client wants to hear. */
    private record Interest(Set<String> lists, Set<String> resources, LogLevel level) {

        boolean covers(Message.Notification said) {
            return switch (said.method()) {
                case Relay.LOG -> level.admits(said.params());
                // A server may name a part of the resource that was subscribed to.
                case Announcements.RESOURCE_UPDATED ->
                    resources.stream().anyMatch(said.params().path("uri").asString("")::startsWith);
                default -> lists.stream().map(Announcements::changeOf).anyMatch(said.method()::equals);
            };
        }
    }

    private final Announcements announcements;
    private final Taps taps;
    private final Preferences preferences;
    private final Passages passages;
    private final Changes changes;

    Subscriptions(Announcements announcements, Taps taps, Preferences preferences, Passages passages,
            Changes changes) {
        this.announcements = announcements;
        this.taps = taps;
        this.preferences = preferences;
        this.passages = passages;
        this.changes = changes;
    }

    void stand(Visit visit, Client client, Outlet outlet) {
        var changed = new Semaphore(0);
        try (var _ = preferences.onChange(visit, client, changed::release)) {
            serve(visit, outlet, changed, () -> {
                Preferences.Chosen chosen = preferences.of(visit, client);
                return offered(visit,
                        new Interest(Set.copyOf(Announcements.LISTS), chosen.resources(), chosen.level()));
            }, () -> outlet.beat(Duration.ZERO), UnaryOperator.identity());
        }
    }

    ObjectNode listen(Turn turn) {
        JsonNode filter = turn.params().path("notifications");
        if (!filter.isObject() || !turn.outlet().mayStream()) {
            throw Refusal.invalidParams("This needs params.notifications, and an Accept with text/event-stream.");
        }
        Interest interest = offered(turn.visit(), new Interest(
                Announcements.LISTS.stream().filter(list -> filter.path(list + "ListChanged").asBoolean(false))
                        .collect(Collectors.toSet()),
                Preferences.checked(
                        filter.path("resourceSubscriptions").valueStream().map(uri -> uri.asString("")).toList()),
                LogLevel.NONE));
        UnaryOperator<ObjectNode> tagged = params -> params.set(Mcp.META,
                Json.object().set(Mcp.SUBSCRIPTION_ID, turn.request().id()));
        ObjectNode agreed = Json.object();
        interest.lists().forEach(list -> agreed.put(list + "ListChanged", true));
        interest.resources().forEach(uri -> agreed.withArrayProperty("resourceSubscriptions").add(uri));
        var acknowledgement = new Message.Notification("notifications/subscriptions/acknowledged",
                tagged.apply(Json.object().set("notifications", agreed)));
        serve(turn.visit(), turn.outlet(), new Semaphore(0), () -> interest, () -> turn.outlet().send(acknowledgement),
                tagged);
        return tagged.apply(Json.object());
    }

    /** Blocks until the client hangs up or the node stops. Nothing is sent before the greeting. */
    private void serve(Visit visit, Outlet outlet, Semaphore changed, Supplier<Interest> lookUp, Runnable greeting,
            UnaryOperator<ObjectNode> tagged) {
        var wanted = new AtomicReference<@Nullable Interest>();
        Consumer<Message.Notification> sink = said -> {
            Interest interest = wanted.get();
            if (interest != null && interest.covers(said)) {
                outlet.offer(new Message.Notification(said.method(), tagged.apply(said.params())), () -> true);
            }
        };
        var vigilance = new Vigilance(visit, changes);
        var held = new ArrayList<Registration>();
        // A change of the set-up may add an endpoint, or give one a new id.
        try (var _ = announcements.ofSetUp(visit, sink.andThen(_ -> changed.release()))) {
            Interest first = lookUp.get();
            tune(visit, first, sink, held);
            outlet.inOrder(() -> {
                wanted.set(first);
                greeting.run();
            });
            while (!outlet.isOver() && vigilance.mayGoOn()) {
                if (vigilance.await(changed)) {
                    Interest interest = lookUp.get();
                    wanted.set(interest);
                    tune(visit, interest, sink, held);
                }
                outlet.beat(Attendance.KEEP_ALIVE);
            }
        } finally {
            held.forEach(Registration::close);
        }
    }

    /** Most clients open a standing stream unasked, so only the path of one endpoint opens a stream to its server. */
    private void tune(Visit visit, Interest interest, Consumer<Message.Notification> sink, List<Registration> held) {
        List<EndpointView> reached = passages.endpointsOf(visit);
        held.forEach(Registration::close);
        held.clear();
        reached.forEach(endpoint -> held.add(announcements.ofServer(visit, endpoint.id(), sink)));
        if (visit.endpoint() != null && !reached.isEmpty()) {
            held.add(taps.hold(visit, reached.getFirst(), interest.resources()));
        }
    }

    private Interest offered(Visit visit, Interest asked) {
        Set<String> enabled = visit.endpoint() == null
                ? Set.of()
                : passages.standing(visit, visit.endpoint()).enabled();
        return new Interest(
                asked.lists().stream().filter(list -> list.equals(Announcements.TOOLS) || enabled.contains(list))
                        .collect(Collectors.toSet()),
                enabled.contains("resources") ? asked.resources() : Set.of(), asked.level());
    }
}
