package dev.holdpoint.facade;

import dev.holdpoint.api.Problems;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.memory.Share;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Routes each message by its method, and gives each result the envelope of the client's revision. */
@Component
class Methods {

    private static final Set<String> LEGACY_ONLY = Set.of("initialize", "ping", "logging/setLevel",
            "resources/subscribe", "resources/unsubscribe");
    private static final Set<String> MODERN_ONLY = Set.of("server/discover", "subscriptions/listen", "tasks/get",
            "tasks/update", "tasks/cancel");
    private static final Set<String> LASTING = Set.of(Turn.TOOL_CALL, "prompts/get", "resources/read",
            "subscriptions/listen");

    /** There is no response for a client that has hung up. */
    record Served(HttpStatus status, List<Message> responses) {}

    private final Greetings greetings;
    private final ToolListing tools;
    private final Errands errands;
    private final Passages passages;
    private final Tasks tasks;
    private final Preferences preferences;
    private final Subscriptions subscriptions;
    private final InBandAnswers inBandAnswers;
    private final WaitingRoom waitingRoom;

    Methods(Greetings greetings, ToolListing tools, Errands errands, Passages passages, Tasks tasks,
            Preferences preferences, Subscriptions subscriptions, InBandAnswers inBandAnswers,
            WaitingRoom waitingRoom) {
        this.greetings = greetings;
        this.tools = tools;
        this.errands = errands;
        this.passages = passages;
        this.tasks = tasks;
        this.preferences = preferences;
        this.subscriptions = subscriptions;
        this.inBandAnswers = inBandAnswers;
        this.waitingRoom = waitingRoom;
    }

    Served serve(Turn turn) {
        return served(turn, () -> {
            try (var _ = roomFor(turn)) {
                return resultOf(turn);
            }
        });
    }

    Served resume(Turn turn, Bookmark bookmark) {
        return served(turn, () -> errands.resume(turn, bookmark));
    }

    void stand(Visit visit, Client client, Outlet outlet) {
        subscriptions.stand(visit, client, outlet);
    }

    /** For a response or a notification. */
    void hear(Visit visit, Client client, Message message) {
        if (message instanceof Message.Response response) {
            inBandAnswers.receive(visit, client, response);
        } else if (message instanceof Message.Notification(String method, ObjectNode params)
                && method.equals("notifications/cancelled") && params.hasNonNull("requestId")) {
            errands.cancel(visit, client.referenceTo(params.get("requestId")));
        }
    }

    private Share roomFor(Turn turn) {
        if (!LASTING.contains(turn.method())) {
            return Share.NONE;
        }
        long weight = Weights.REQUEST + Weights.of(turn.params());
        return Errands.resolves(turn)
                ? waitingRoom.enterToAnswer(turn.access().tenantId(), weight)
                : waitingRoom.enter(turn.access().tenantId(), weight);
    }

    private ObjectNode resultOf(Turn turn) {
        if ((turn.client().isLegacy() ? MODERN_ONLY : LEGACY_ONLY).contains(turn.method())) {
            throw Refusal.noSuchMethod(turn.client(),
                    "Revision " + turn.client().revision().id() + " has no method " + turn.method() + ".");
        }
        return switch (turn.method()) {
            case Turn.TOOL_CALL -> errands.callTool(turn);
            case "tools/list" -> tools.list(turn);
            case "initialize" -> greetings.initialize(turn);
            case "server/discover" -> greetings.discover(turn);
            case "ping" -> Json.object();
            case "prompts/get", "resources/read" -> errands.fetch(turn, passages.endpointFor(turn));
            case "prompts/list", "resources/list", "resources/templates/list", "completion/complete" ->
                passages.pass(turn);
            case "logging/setLevel" -> preferences.setLevel(turn);
            case "resources/subscribe", "resources/unsubscribe" -> {
                passages.endpointFor(turn);
                yield preferences.subscribe(turn);
            }
            case "subscriptions/listen" -> subscriptions.listen(turn);
            case "tasks/get" -> tasks.get(turn);
            case "tasks/update" -> tasks.update(turn);
            case "tasks/cancel" -> tasks.cancel(turn);
            default -> throw Refusal.noSuchMethod(turn.client(), "Method not found.");
        };
    }

    private static Served served(Turn turn, Supplier<ObjectNode> work) {
        JsonNode id = turn.request().id();
        try {
            return new Served(HttpStatus.OK,
                    List.of(new Message.Success(id, Envelope.around(work.get(), turn.method(), turn.client()))));
        } catch (HangUp _) {
            return new Served(HttpStatus.OK, List.of());
        } catch (RuntimeException e) {
            Refusal refusal = e instanceof Refusal own ? own : Refusal.of(Problems.of(e));
            return new Served(refusal.status(), List.of(new Message.Failure(id, refusal.error())));
        }
    }
}
