package dev.holdpoint.responses;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.api.Problem;
import dev.holdpoint.call.Answer;
import dev.holdpoint.call.Answers;
import dev.holdpoint.call.CallStatus;
import dev.holdpoint.call.CallView;
import dev.holdpoint.call.Calls;
import dev.holdpoint.call.NewCall;
import dev.holdpoint.call.Observer;
import dev.holdpoint.call.Question;
import dev.holdpoint.call.RequestView;
import dev.holdpoint.endpoint.Effect;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** What one response asks of the engine. Whether a call runs, pauses or is denied is decided there. */
final class Errands {

    /** Long enough for a quick tool to end in one step, and short enough to show a slow one as under way. */
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final Duration LOOK_IN = Duration.ofSeconds(2);

    /** For a call that will probably pause for approval, which a slow gate must not show as under way. */
    private static final Duration AT_THE_GATE = Duration.ofSeconds(30);

    private final Calls calls;
    private final Answers answers;
    private final Party party;
    private final @Nullable String traceId;
    private final Duration toolWait;
    private final Duration answerWait;

    Errands(Calls calls, Answers answers, Party party, Terms terms, ResponsesSettings settings) {
        this.calls = calls;
        this.answers = answers;
        this.party = party;
        this.traceId = terms.traceId();
        this.toolWait = settings.toolWait();
        this.answerWait = requireNonNullElse(terms.answerWait(), settings.answerWait());
    }

    static boolean awaitsApproval(CallView call) {
        RequestView request = call.inputRequest();
        return request != null && request.questions().stream().anyMatch(Question.Approval.class::isInstance);
    }

    CallView start(Toolbox.Offer offer, JsonNode arguments, @Nullable String idempotencyKey) {
        return calls.start(party.access(),
                new NewCall(offer.label(), "tools/call", NewCall.toolParams(offer.tool(), arguments), party.subject(),
                        party.conversation(), null, traceId, NewCall.DEFAULT_INPUT_TIMEOUT, idempotencyKey,
                        offer.needsApproval()),
                offer.needsApproval() || offer.consent() == Effect.ASK ? AT_THE_GATE : GLANCE, Observer.NONE);
    }

    /** The call that an item tells of. A client can write any item, so the call must be this subject's, and fit. */
    Optional<CallView> find(JsonNode item) {
        try {
            return Items.uuid(Items.callKey(item)).map(id -> read(id, Duration.ZERO))
                    .filter(call -> Objects.equals(call.subject(), party.subject())
                            && call.endpoint().equals(Items.label(item)) && call.tool().equals(Items.name(item)));
        } catch (Problem problem) {
            if (problem.status() != HttpStatus.NOT_FOUND) {
                throw problem;
            }
            return Optional.empty();
        }
    }

    /** The first answer stands, whether it came from here, from the widget or from the console. */
    CallView decide(CallView call, JsonNode decision) {
        if (!awaitsApproval(call)) {
            return call;
        }
        Answer answer = Items.isRefusal(decision)
                ? new Answer("decline", null, null, decision.path("reason").stringValue(null), null)
                : new Answer("accept", null, null, null, null);
        try {
            return answers
                    .answer(party.access(), requireNonNull(call.inputRequest()).id(), answer, GLANCE, Observer.NONE)
                    .call();
        } catch (Problem problem) {
            if (!problem.code().equals("already_resolved") && !problem.code().equals("expired")) {
                throw problem;
            }
            return read(call.id(), Duration.ZERO);
        }
    }

    /** Waits for the tool, then for a person who has a question to answer, then for the tool again. */
    CallView settle(CallView call) {
        CallView ran = awaitTool(call, toolWait);
        return ran.status() == CallStatus.INPUT_REQUIRED && !awaitsApproval(ran)
                ? awaitTool(read(ran.id(), answerWait), toolWait)
                : ran;
    }

    /** Gives a tool that is running, perhaps since an answer of a second ago, a moment to finish. */
    CallView lookIn(CallView call) {
        return awaitTool(call, LOOK_IN);
    }

    private CallView awaitTool(CallView call, Duration wait) {
        return call.status() == CallStatus.WORKING
                ? calls.awaitNews(party.access(), call.id(), null, wait, Observer.NONE)
                : call;
    }

    private CallView read(UUID callId, Duration wait) {
        return calls.read(party.access(), callId, null, wait, Observer.NONE);
    }
}
