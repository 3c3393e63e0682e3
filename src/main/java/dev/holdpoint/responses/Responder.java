package dev.holdpoint.responses;

import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.call.Answers;
import dev.holdpoint.call.Calls;
import dev.holdpoint.memory.Share;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.Scope;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Creates responses: checks a request against its history, has a {@link Turn} made, and stores it however it ends. */
@Component
class Responder {

    private final ModelServers servers;
    private final ModelClient client;
    private final Histories histories;
    private final Erasures erasures;
    private final Toolboxes toolboxes;
    private final Calls calls;
    private final Answers answers;
    private final ResponsesSettings settings;
    private final WaitingRoom waitingRoom;
    private final Clock clock;

    Responder(ModelServers servers, ModelClient client, Histories histories, Erasures erasures, Toolboxes toolboxes,
            Calls calls, Answers answers, ResponsesSettings settings, WaitingRoom waitingRoom, Clock clock) {
        this.servers = servers;
        this.client = client;
        this.histories = histories;
        this.erasures = erasures;
        this.toolboxes = toolboxes;
        this.calls = calls;
        this.answers = answers;
        this.settings = settings;
        this.waitingRoom = waitingRoom;
        this.clock = clock;
    }

    /** A failure is thrown unless the listener's stream has begun. Then it is a response with the status failed. */
    ObjectNode create(Party asking, Creation asked, Terms terms, Listener listener) {
        if (!asked.decisions().isEmpty()) {
            asking.access().requireAny(Scope.ANSWER);
        }
        ModelServer server = servers.find(asking.access())
                .orElseThrow(() -> new ApiError(400, "model_not_configured", ModelController.NONE_SET));
        Erasures.Mark mark = erasures.mark(asking);
        String previousId = asked.previousId();
        Histories.History previous = previousId == null ? null : histories.upTo(asking, previousId);
        Party party = previous == null ? asking : asking.continuing(previous.conversation());
        Creation creation = previous == null ? asked : asked.following(previous.envelope());
        var earlier = new ArrayList<JsonNode>(previous == null ? List.of() : previous.items());
        earlier.addAll(creation.input());
        creation.requireKnownApprovals(earlier);
        long weight = Weights.REQUEST + Weights.ofExchange(server.baseUrl())
                + earlier.stream().mapToLong(Weights::of).sum();
        try (var _ = enter(party, creation, weight)) {
            Toolbox toolbox = toolboxes.fill(party, creation.body().path("tools"));
            try (var _ = enter(party, creation, Weights.of(toolbox.forModel()))) {
                return respond(party, mark, creation, terms, listener, server, previous, earlier, toolbox);
            }
        }
    }

    private Share enter(Party party, Creation creation, long weight) {
        return creation.decisions().isEmpty()
                ? waitingRoom.enter(party.tenantId(), weight)
                : waitingRoom.enterToAnswer(party.tenantId(), weight);
    }

    private ObjectNode respond(Party party, Erasures.Mark mark, Creation creation, Terms terms, Listener listener,
            ModelServer server, Histories.@Nullable History previous, List<JsonNode> earlier, Toolbox toolbox) {
        UUID id = Ids.next();
        var envelope = new Envelope(id, clock.instant(), creation.body());
        var output = new Output(listener);
        var tools = new ToolRounds(new Errands(calls, answers, party, terms, settings), toolbox,
                new RepeatKeys(creation, terms.idempotencyKey()), output,
                Math.min(settings.maxToolCalls(), creation.body().path("max_tool_calls").intValue(Integer.MAX_VALUE)));
        var turn = new Turn(creation, earlier, toolbox, tools, output, envelope);
        return new Delivery(envelope, output, () -> creation.stores()
                && histories.store(party, mark, id, previous, creation.input(), output.items(), envelope.json()))
                .deliver(tools::startedAny,
                        () -> turn.run((request, relay) -> client.ask(server, request, relay), settings.maxRounds(),
                                () -> requireStanding(terms, mark))
                                .ifPresentOrElse(envelope::leaveIncomplete, () -> envelope.complete(clock.instant())));
    }

    private void requireStanding(Terms terms, Erasures.Mark mark) {
        if (!terms.stillAdmitted().getAsBoolean()) {
            throw new ApiError(401, "unauthenticated", "The key was revoked or expired while the response was made.");
        }
        if (erasures.happenedSince(mark)) {
            throw new ApiError(410, "subject_erased", "The subject was erased while the response was made.");
        }
    }
}
