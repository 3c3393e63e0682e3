package dev.holdpoint.responses;

import java.util.List;
import java.util.Optional;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The making of one response: ask the model, run the tools that it calls, and again until somebody else must act. */
final class Turn {

    /** OpenAI refuses a smaller {@code max_output_tokens}. */
    private static final int MIN_OUTPUT_TOKENS = 16;

    /** The instance's model. */
    interface Model {

        JsonNode ask(ObjectNode request, Relay relay);
    }

    private final Creation creation;
    private final List<JsonNode> earlier;
    private final Toolbox toolbox;
    private final ToolChoice choice;
    private final ToolRounds tools;
    private final Output output;
    private final Envelope envelope;

    /** @param earlier the conversation up to and with this request's input */
    Turn(Creation creation, List<JsonNode> earlier, Toolbox toolbox, ToolRounds tools, Output output,
            Envelope envelope) {
        this.creation = creation;
        this.earlier = earlier;
        this.toolbox = toolbox;
        this.choice = ToolChoice.of(creation.body().path("tool_choice"), toolbox);
        this.tools = tools;
        this.output = output;
        this.envelope = envelope;
    }

    /**
     * Returns why the response is incomplete, if it is.
     *
     * @param beforeTools throws if no more tools may be called
     */
    Optional<String> run(Model model, int maxRounds, Runnable beforeTools) {
        toolbox.newListings(earlier).forEach(output::add);
        tools.pickUp(Backlog.of(earlier, creation.fresh().size()), creation);
        if (creation.onlyResumes() && asksForApproval(0)) {
            return Optional.empty();
        }
        for (int round = 0; round < maxRounds; round++) {
            output.listener().requirePresent();
            if (round > 0 && tokensLeft() < MIN_OUTPUT_TOKENS) {
                return Optional.of("max_output_tokens");
            }
            int start = output.items().size();
            var relay = new Relay(output, toolbox::isMcpCall);
            JsonNode answer = model.ask(request(round), relay);
            envelope.count(answer);
            if (Items.status(answer).equals("incomplete")) {
                // Its last call may be cut off in the middle, so none of them is run.
                return Optional.of(answer.path("incomplete_details").path("reason").stringValue("max_output_tokens"));
            }
            if (relay.mcpCalls().isEmpty()) {
                return Optional.empty();
            }
            beforeTools.run();
            tools.run(relay.mcpCalls(), Backlog.of(conversation(), 0));
            if (relay.needsClient() || asksForApproval(start)) {
                return Optional.empty();
            }
        }
        return Optional.of("max_messages");
    }

    private ObjectNode request(int round) {
        ObjectNode request = creation.forModel().set("input", Replay.of(conversation()));
        if (request.hasNonNull("max_output_tokens")) {
            request.put("max_output_tokens", tokensLeft());
        }
        if (!toolbox.forModel().isEmpty()) {
            request.set("tools", toolbox.forModel()).set("tool_choice",
                    round == 0 && !creation.continuesLoop() ? choice.first() : choice.later());
            if (!tools.hasCallsLeft() && !toolbox.hasOwnTools()) {
                request.put("tool_choice", "none");
            }
        }
        return request;
    }

    private List<JsonNode> conversation() {
        return Stream.concat(earlier.stream(), output.items().stream()).toList();
    }

    private long tokensLeft() {
        return creation.body().path("max_output_tokens").longValue(Long.MAX_VALUE) - envelope.outputTokens();
    }

    private boolean asksForApproval(int fromIndex) {
        return output.items().stream().skip(fromIndex).map(Items::type).anyMatch(Items.APPROVAL_REQUEST::equals);
    }
}
