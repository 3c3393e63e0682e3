package dev.holdpoint.facade;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.NewCall;
import dev.holdpoint.call.Observer;
import dev.holdpoint.cluster.Hints;
import dev.holdpoint.event.Registration;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Takes a legacy client's response to an ask, on any node. An answer that is taken moves the call, which the stream's
 * node sees by itself. For anything else it is left a note.
 */
@Component
class InBandAnswers {

    /** The code with which a client says that the user rejected sampling. */
    private static final int REJECTED = -1;
    private static final String SEQUEL = "sequel";
    private static final Duration KEPT = NewCall.DEFAULT_INPUT_TIMEOUT;

    /** What to ask next. A negative step says that the client could not answer. */
    record Sequel(int step, String complaint) {}

    /** A response that waits for the request's last one. It is never a form's. */
    record Earlier(String key, JsonNode response) {}

    private final Set<UUID> awaited = ConcurrentHashMap.newKeySet();
    private final Answering answering;
    private final Notes notes;
    private final Hints.Topic responded;

    InBandAnswers(Answering answering, Notes notes, Hints hints) {
        this.answering = answering;
        this.notes = notes;
        responded = hints.topic("door-response", topic -> awaited.remove(UUID.fromString(topic)));
    }

    Registration expect(AskId id, Runnable whenNoted) {
        awaited.add(id.topic());
        Registration listening = notes.listen(id.topic(), whenNoted);
        return () -> {
            awaited.remove(id.topic());
            listening.close();
        };
    }

    /** False once the response is known to have come, so that the ask need not be withdrawn. */
    boolean isAwaited(AskId id) {
        return awaited.contains(id.topic());
    }

    Optional<Sequel> sequelTo(Visit visit, AskId id) {
        return notes.take(visit.access(), id.topic(), Sequel.class).stream().findFirst();
    }

    void receive(Visit visit, Client client, Message.Response response) {
        AskId id = AskId.in(response.id().asString("")).orElseThrow(() -> new Refusal(HttpStatus.BAD_REQUEST,
                ErrorCodes.INVALID_REQUEST, "This server sent no request with that id. Send the id unchanged."));
        if (!awaited.remove(id.topic())) {
            responded.send(id.topic().toString());
        }
        try {
            Optional<Sequel> sequel = id.verbatim() && response instanceof Message.Success success
                    ? after(id, answering.takeVerbatim(visit, id.ticket(), success.result(), Observer.NONE))
                    : answering.shown(visit, client, id.ticket()).flatMap(shown -> step(visit, shown, id, response));
            sequel.ifPresent(next -> notes.put(visit.access(), id.topic(), SEQUEL, next, KEPT));
        } catch (Problem problem) {
            // A 404 would tell the client that its session is gone.
            throw problem.status() == HttpStatus.NOT_FOUND ? Problem.badRequest(problem.getMessage()) : problem;
        }
    }

    private Optional<Sequel> step(Visit visit, Questionnaire questionnaire, AskId id, Message.Response response) {
        List<Questionnaire.Item> items = questionnaire.items();
        if (id.step() < 0 || id.step() >= items.size()) {
            return Optional.empty();
        }
        Questionnaire.Item item = items.get(id.step());
        JsonNode result = resultOf(response, item);
        if (result == null) {
            return Optional.of(new Sequel(-1, ""));
        }
        UUID gathering = Notes.topic(visit.access(), id.requestId(), id.rerun());
        var responses = new HashMap<String, JsonNode>();
        if (id.step() > 0) {
            notes.read(visit.access(), gathering, Earlier.class)
                    .forEach(earlier -> responses.put(earlier.key(), earlier.response()));
        }
        responses.put(item.key(), result);
        Optional<Integer> next = questionnaire.nextAfter(responses);
        if (next.isPresent()) {
            if (!item.params().has("requestedSchema")) {
                notes.put(visit.access(), gathering, item.key(), new Earlier(item.key(), result), KEPT);
            }
            return next.map(step -> new Sequel(step, ""));
        }
        Optional<Sequel> again = after(id, answering.take(visit, questionnaire, responses, Observer.NONE));
        if (again.isEmpty() && id.step() > 0) {
            notes.take(visit.access(), gathering, Earlier.class);
        }
        return again;
    }

    /** An error is nobody's decision, except the one that the specification gives to a rejected sampling request. */
    private static @Nullable JsonNode resultOf(Message.Response response, Questionnaire.Item item) {
        return switch (response) {
            case Message.Success success -> success.result();
            case Message.Failure error when error.code() == REJECTED && !item.method().equals(Questionnaire.ELICIT) ->
                Json.object().put("action", "decline");
            case Message.Failure _ -> null;
        };
    }

    private static Optional<Sequel> after(AskId id, Reception reception) {
        return reception instanceof Reception.Again(String complaint)
                ? Optional.of(new Sequel(id.step(), complaint))
                : Optional.empty();
    }
}
