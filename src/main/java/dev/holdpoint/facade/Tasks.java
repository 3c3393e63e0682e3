package dev.holdpoint.facade;

import dev.holdpoint.call.CallStatus;
import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Calls;
import dev.holdpoint.call.Observer;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tasks extension of revision 2026-07-28. A task is a call, and its id is the call's. */
@Component
class Tasks {

    private final Calls calls;
    private final Answering answering;
    private final Unfinished unfinished;

    Tasks(Calls calls, Answering answering, Unfinished unfinished) {
        this.calls = calls;
        this.answering = answering;
        this.unfinished = unfinished;
    }

    ObjectNode get(Turn turn) {
        CallView call = find(turn);
        ObjectNode task = unfinished.task(call, turn.access());
        if (call.status() == CallStatus.CANCELLED) {
            return task.put("status", "cancelled");
        }
        if (call.status().hasEnded()) {
            return ended(task, call, turn);
        }
        askable(call, turn).ifPresent(request -> task.put("status", "input_required").set("inputRequests",
                Questionnaire.of(request, turn.client()).inputRequests(prefix(request), "")));
        return task;
    }

    /** Responses to what is no longer asked are ignored, as the extension says. */
    ObjectNode update(Turn turn) {
        askable(find(turn), turn).ifPresent(request -> {
            Map<String, JsonNode> responses = Answering.responsesIn(turn.params(), prefix(request));
            if (!responses.isEmpty() && answering.take(turn.visit(), Questionnaire.of(request, turn.client()),
                    responses, Observer.NONE) instanceof Reception.Again(String complaint)) {
                throw Refusal.invalidParams(complaint);
            }
        });
        return Json.object();
    }

    ObjectNode cancel(Turn turn) {
        calls.cancel(turn.access(), find(turn).id());
        return Json.object();
    }

    private static ObjectNode ended(ObjectNode task, CallView call, Turn turn) {
        var asCalled = new Turn(turn.visit(), turn.client(),
                new Message.Request(turn.request().id(), Turn.TOOL_CALL, turn.params()), turn.outlet());
        try {
            return task.put("status", "completed").set("result",
                    Envelope.around(Results.of(call, asCalled), Turn.TOOL_CALL, turn.client()));
        } catch (Refusal refusal) {
            return task.put("status", "failed").put("statusMessage", call.notice()).set("error", refusal.error());
        }
    }

    private CallView find(Turn turn) {
        if (!turn.client().takesTasks()) {
            throw Refusal.lacking(List.of(Ability.TASKS));
        }
        UUID id;
        try {
            id = UUID.fromString(turn.text("taskId"));
        } catch (IllegalArgumentException _) {
            throw Refusal.invalidParams("There is no such task. Send the taskId unchanged.");
        }
        CallView call = calls.read(turn.access(), id, null, Duration.ZERO, Observer.NONE);
        turn.visit().requireOwn(call.endpoint(), call.subject());
        return call;
    }

    private static Optional<RequestView> askable(CallView call, Turn turn) {
        return Optional.ofNullable(call.inputRequest()).filter(request -> Way.of(turn, request) == Way.ROUND);
    }

    /** A key must never mean two things in one task, and a request that now needs a re-run is a new question. */
    private static String prefix(RequestView request) {
        return request.id() + (request.needsRerun() ? ".rerun." : ".first.");
    }
}
