package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** What a legacy client has set for its session: a log level, and the resources that it subscribes to. */
@Component
class Preferences {

    static final int MAX_SUBSCRIPTIONS = 100;
    private static final int MAX_URI_LENGTH = 8192;
    private static final Duration KEPT = Duration.ofDays(7);

    /** One of the two is set. */
    record Preference(@Nullable LogLevel level, @Nullable String uri) {}

    /** Until a client sets a level, it gets every log message. */
    record Chosen(LogLevel level, Set<String> resources) {}

    private final Notes notes;

    Preferences(Notes notes) {
        this.notes = notes;
    }

    static Set<String> checked(Collection<String> uris) {
        if (uris.size() > MAX_SUBSCRIPTIONS || uris.stream().anyMatch(uri -> uri.length() > MAX_URI_LENGTH)) {
            throw Problem
                    .badRequest("A client may subscribe to " + MAX_SUBSCRIPTIONS + " resources, with URIs of up to "
                            + MAX_URI_LENGTH + " characters. Unsubscribe from some.");
        }
        return Set.copyOf(uris);
    }

    ObjectNode setLevel(Turn turn) {
        LogLevel level = LogLevel.of(turn.params().path("level")).orElseThrow(
                () -> Refusal.invalidParams("params.level must be a level of RFC 5424, from debug to emergency."));
        notes.put(turn.access(), topic(turn.visit(), turn.client()), "level", new Preference(level, null), KEPT);
        return Json.object();
    }

    ObjectNode subscribe(Turn turn) {
        String uri = turn.text("uri");
        UUID topic = topic(turn.visit(), turn.client());
        if (turn.method().equals("resources/unsubscribe")) {
            notes.remove(turn.access(), topic, "uri " + uri);
            return Json.object();
        }
        var uris = new HashSet<>(of(turn.visit(), turn.client()).resources());
        uris.add(uri);
        checked(uris);
        notes.put(turn.access(), topic, "uri " + uri, new Preference(null, uri), KEPT);
        return Json.object();
    }

    Chosen of(Visit visit, Client client) {
        List<Preference> all = notes.read(visit.access(), topic(visit, client), Preference.class);
        return new Chosen(
                all.stream().map(Preference::level).filter(Objects::nonNull).findFirst().orElse(LogLevel.DEBUG),
                all.stream().map(Preference::uri).filter(Objects::nonNull).collect(Collectors.toSet()));
    }

    Registration onChange(Visit visit, Client client, Runnable listener) {
        return notes.listen(topic(visit, client), listener);
    }

    /** Never throws: a log message is not worth a call's result. */
    LogLevel levelFor(Turn turn) {
        if (!turn.client().isLegacy()) {
            return LogLevel.of(turn.meta(Mcp.LOG_LEVEL)).orElse(LogLevel.NONE);
        }
        try {
            return turn.client().session() == null ? LogLevel.DEBUG : of(turn.visit(), turn.client()).level();
        } catch (DataAccessException _) {
            return LogLevel.NONE;
        }
    }

    private static UUID topic(Visit visit, Client client) {
        if (client.session() == null) {
            throw Refusal.invalidParams("This is a setting of a session. Send initialize, then its Mcp-Session-Id.");
        }
        return Notes.topic(visit.access(), client.session());
    }
}
