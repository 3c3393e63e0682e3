package dev.holdpoint.responses;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.CallView;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Ids;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs the tool calls of one response, those of a round side by side, and puts what came of them in the output. */
final class ToolRounds {

    /** A tool call as far as it has come. */
    private sealed interface Step {

        record Called(Intent intent, CallView call) implements Step {}

        record Failed(ObjectNode item) implements Step {}
    }

    private final Errands errands;
    private final Toolbox toolbox;
    private final RepeatKeys keys;
    private final Output output;
    private int callsLeft;
    private boolean startedAny;

    ToolRounds(Errands errands, Toolbox toolbox, RepeatKeys keys, Output output, int maxCalls) {
        this.errands = errands;
        this.toolbox = toolbox;
        this.keys = keys;
        this.output = output;
        this.callsLeft = maxCalls;
    }

    boolean startedAny() {
        return startedAny;
    }

    boolean hasCallsLeft() {
        return callsLeft > 0;
    }

    /** Gives the client's decisions to their calls, and reports on all that earlier responses left open. */
    void pickUp(List<JsonNode> backlog, Creation creation) {
        List<Optional<CallView>> found = Together.map(backlog, errands::find);
        var steps = new ArrayList<Supplier<Optional<Step>>>();
        for (int i = 0; i < backlog.size(); i++) {
            JsonNode item = backlog.get(i);
            JsonNode decision = creation.decisions().get(Items.callKey(item));
            CallView call = found.get(i).orElse(null);
            if (call == null && decision != null) {
                throw Creation.unknownApproval();
            } else if (call == null) {
                steps.add(() -> Optional.of(lost(item)));
            } else if (decision != null) {
                steps.add(() -> decided(item, call, decision));
            } else if (creation.onlyResumes()) {
                steps.add(() -> Optional.of(new Step.Called(Intent.of(item), call)));
            } else {
                steps.add(() -> news(item, call));
            }
        }
        report(Together.map(steps, Supplier::get).stream().flatMap(Optional::stream).toList());
    }

    /** @param backlog what is still open, which a model that was told to wait tends to ask for again */
    void run(List<ObjectNode> functionCalls, List<JsonNode> backlog) {
        report(Together.map(functionCalls.stream().map(call -> prepare(toolbox.intent(call), backlog)).toList(),
                Supplier::get));
    }

    private Optional<Step> decided(JsonNode item, CallView call, JsonNode decision) {
        CallView after = errands.decide(call, decision);
        // As at OpenAI, a refusal that took effect has no item but the client's own.
        boolean refused = Items.isRefusal(decision) && after.error() != null && after.error().code().equals("declined");
        return refused ? Optional.empty() : Optional.of(new Step.Called(Intent.of(item), after));
    }

    /** Only what has changed: a person who has moved on to something else is not kept waiting for an old call. */
    private Optional<Step> news(JsonNode item, CallView call) {
        CallView now = errands.lookIn(call);
        boolean unchanged = !now.status().hasEnded()
                && Errands.awaitsApproval(now) == Items.type(item).equals(Items.APPROVAL_REQUEST);
        return unchanged ? Optional.empty() : Optional.of(new Step.Called(Intent.of(item), now));
    }

    private static Step lost(JsonNode item) {
        return new Step.Failed(Intent.of(item).failure("mcp_" + Items.callKey(item),
                "There is no record of this call any more. The tool may or may not have run; do not report it as done."));
    }

    private Supplier<Step> prepare(Intent intent, List<JsonNode> backlog) {
        Toolbox.Offer offer = toolbox.offer(intent).orElse(null);
        JsonNode arguments = parse(intent.arguments());
        if (offer == null) {
            return () -> notRun(intent, "No tool of this name is on offer.");
        }
        if (arguments == null) {
            return () -> notRun(intent, "The arguments are not a JSON object.");
        }
        if (backlog.stream().anyMatch(item -> Items.isOpen(item) && Intent.of(item).asksTheSameAs(intent))) {
            return () -> notRun(intent, "The same call is already under way. Tell the user that it is waiting.");
        }
        if (callsLeft-- <= 0) {
            return () -> notRun(intent, "This response has made as many tool calls as it may.");
        }
        startedAny = true;
        String key = keys.next(intent, arguments);
        return () -> {
            try {
                return new Step.Called(intent, errands.start(offer, arguments, key));
            } catch (Problem refusal) {
                return notRun(intent, refusal.getMessage());
            }
        };
    }

    private static Step notRun(Intent intent, String cause) {
        return new Step.Failed(intent.failure(Items.newId("mcp", Ids.next()), cause + " This call was not run."));
    }

    private void report(List<Step> steps) {
        record UnderWay(int index, Intent intent, CallView call) {}
        var underWay = new ArrayList<UnderWay>();
        for (Step step : steps) {
            switch (step) {
                case Step.Failed(var item) -> output.endMcpCall(output.beginMcpCall(item), item);
                case Step.Called(var intent, var call) when Errands.awaitsApproval(call) ->
                    output.add(intent.approvalRequest(call));
                case Step.Called(var intent, var call) -> {
                    ObjectNode item = intent.report(call);
                    int index = output.beginMcpCall(item);
                    if (call.status().hasEnded()) {
                        output.endMcpCall(index, item);
                    } else {
                        output.listener().open();
                        underWay.add(new UnderWay(index, intent, call));
                    }
                }
            }
        }
        for (UnderWay settled : Together.map(underWay,
                it -> new UnderWay(it.index(), it.intent(), errands.settle(it.call())))) {
            output.endMcpCall(settled.index(), settled.intent().report(settled.call()));
            if (Errands.awaitsApproval(settled.call())) {
                output.add(settled.intent().approvalRequest(settled.call()));
            }
        }
    }

    /** Some models write nothing at all for a tool that takes no arguments. */
    private static @Nullable JsonNode parse(String arguments) {
        try {
            return arguments.isBlank()
                    ? Json.object()
                    : Json.PEER.readTree(arguments) instanceof ObjectNode object ? object : null;
        } catch (JacksonException _) {
            return null;
        }
    }
}
