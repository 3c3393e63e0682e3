package dev.holdpoint.call;

import dev.holdpoint.call.Dispatch.Flight;
import dev.holdpoint.connector.Continuation;
import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Outcome;
import dev.holdpoint.endpoint.Rerun;
import dev.holdpoint.form.MalformedSchema;
import dev.holdpoint.store.Ids;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What each thing that a server or a node can do means for a call, paused or not. Pure. */
final class Reactions {

    private static final int MAX_SIGN_INS = 3;
    private static final String WENT_ON = "The server went on without an answer to its question.";
    private static final String GAVE_UP = "The server stopped waiting for an answer, and the endpoint forbids re-runs.";
    private static final String CROSSED = "The server had stopped waiting, so the answer may not have been used.";
    static final Fault NODE_LOST = new Fault("node_lost", "The node that ran the call stopped.", null);
    private static final Fault ASK_LOST = new Fault("connection_lost", "The stream with the question was lost.", null);

    private Reactions() {}

    static boolean isError(JsonNode result) {
        return result.path("isError").booleanValue(false);
    }

    static void finished(Transition t, Outcome.Finished finished, Rerun policy) {
        Ending ending = Ending.completed(finished.result(), null);
        if (t.before().pending() != null && !isError(finished.result())) {
            t.withdraw(Note.WENT_ON).end(ending.adding(WENT_ON));
        } else {
            concluded(t, ending, finished.answerUnused(), policy);
        }
    }

    static void failed(Transition t, Outcome.Failed failed, Rerun policy) {
        Ending ending = Ending.failed(failed.fault());
        if (failed.fault().remote() == null) {
            t.end(ending);
        } else {
            concluded(t, ending, failed.answerUnused(), policy);
        }
    }

    private static void concluded(Transition t, Ending ending, boolean answerUnused, Rerun policy) {
        if (t.before().pending() == null) {
            t.end(answerUnused ? ending.adding(CROSSED) : ending);
        } else if (policy == Rerun.NEVER) {
            t.withdraw(Note.SERVER_GAVE_UP).end(ending.adding(GAVE_UP));
        } else {
            t.forgetContinuation().needRerun(Note.SERVER_GAVE_UP);
        }
    }

    static void asked(Transition t, UUID requestId, Outcome.Asked asked, int maxRounds) {
        if (t.before().pending() != null || t.before().isAt(requestId)) {
            return;
        }
        t.halt(asked.continuation());
        if (!asked.held()) {
            t.handTo(null);
        }
        if (t.before().serverRounds() >= maxRounds) {
            t.stop(Ending.failed("too_many_rounds", "The server asked more than " + maxRounds + " times in one call."
                    + " If that is intended, raise holdpoint.calls.max-rounds."));
            return;
        }
        try {
            t.ask(requestId, Questions.of(asked.asks()));
        } catch (MalformedSchema e) {
            t.stop(Ending.failed("malformed_input_request",
                    "The server sent a form that cannot be shown, which its maintainer must fix: " + e.getMessage()));
        }
    }

    static void deferred(Transition t, Continuation task, Rerun policy) {
        if (t.before().pending() == null) {
            t.defer(task);
        } else {
            lost(t, ASK_LOST, policy);
        }
    }

    static void checkpoint(Transition t, Continuation stream) {
        if (t.before().pending() == null) {
            t.defer(stream);
        }
    }

    /** After the sign-in the call goes on from the continuation or, with none, from its start. */
    static void signInNeeded(Transition t, String url, @Nullable Continuation resumeFrom) {
        Call call = t.before();
        if (call.signIns() >= MAX_SIGN_INS) {
            t.ground().stop(Ending.failed("unauthorized", "The server still refuses after " + MAX_SIGN_INS
                    + " sign-ins. Check that this account may use the tool."));
            return;
        }
        if (resumeFrom == null) {
            t.unpin();
        } else if (call.dispatch().flight() != Flight.RESUMABLE) {
            t.halt(resumeFrom);
        }
        t.ground().handTo(null).ask(Ids.next(), List.of(Questions.authorization(call.origin(), url)));
    }

    static void lost(Transition t, Fault fault, Rerun policy) {
        Call call = t.before();
        Ending unknown = Ending.failed(fault).inDoubt();
        if (call.pending() == null) {
            t.stop(unknown);
        } else if (call.dispatch().isTied(Continuation.Tie.FREE)) {
            t.handTo(null);
        } else if (policy == Rerun.NEVER) {
            t.withdraw(Note.STREAM_LOST).stop(unknown);
        } else {
            t.needRerun(Note.STREAM_LOST);
        }
    }

    /** The node that drove the call is gone. Work that any node can pick up goes to the heir. */
    static void orphaned(Transition t, UUID heir, Rerun policy) {
        Call call = t.before();
        if (call.pending() != null && call.dispatch().isTied(Continuation.Tie.RESUMABLE)) {
            t.handTo(null);
        } else if (call.pending() == null && call.dispatch().flight() == Flight.RESUMABLE) {
            t.adopt(heir);
        } else if (call.pending() == null && call.dispatch().flight() == Flight.NONE) {
            t.stop(Ending.failed(NODE_LOST).adding("Nothing was sent, so start the call again."));
        } else {
            lost(t, NODE_LOST, policy);
        }
    }

    /**
     * An answer was claimed, and provably never reached the tool.
     *
     * @param stillHeld whether an attempt goes on reading the stream that the question came on
     */
    static void undelivered(Transition t, InputRequest claimed, Setback setback, Rerun policy, boolean stillHeld) {
        Call call = t.before();
        boolean movedOn = !call.isAt(claimed.id());
        boolean streamLost = setback.note().callsForRerun() && !stillHeld
                && call.dispatch().isTied(Continuation.Tie.RESUMABLE);
        Note note = streamLost ? Note.STREAM_LOST : setback.note();
        boolean taskLost = isTaskLost(call, setback);
        if (taskLost) {
            t.loseSight();
        }
        if (movedOn || (note.callsForRerun() && policy == Rerun.NEVER)) {
            Ending failed = Ending.failed(setback.fault());
            t.forgetContinuation().stop(streamLost || taskLost ? failed.inDoubt() : failed);
        } else if (stillHeld && !note.callsForRerun()) {
            t.reopen(claimed, note);
        } else {
            t.handTo(null).reopen(claimed, note);
        }
    }

    /** A task that nobody polled may have finished on a default, and then been forgotten at its time to live. */
    private static boolean isTaskLost(Call call, Setback setback) {
        Continuation continuation = call.dispatch().continuation();
        return setback.fault().code().equals(Fault.STATE_LOST) && continuation != null
                && continuation.tie() == Continuation.Tie.FREE && continuation.mayGoOnUnanswered();
    }
}
