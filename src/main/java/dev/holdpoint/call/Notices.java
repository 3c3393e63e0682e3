package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** The sentences that keep a model, or a person, from taking an unfinished call for a success. */
final class Notices {

    static final String UNWATCHED = "The server was not watched while the call waited, so the tool may have gone on by"
            + " itself.";
    private static final String NOT_DONE = " The tool has not finished; do not report it as done.";
    private static final String DID_NOT_COMPLETE = " The tool did not complete; do not report it as done.";

    private Notices() {}

    /** For the agent. */
    static @Nullable String of(Call call) {
        Ending ending = call.ending();
        return withLostStream(call, ending == null ? ofOpen(call) : switch (ending.status()) {
            case COMPLETED -> ending.result() == null
                    ? "The call completed, but its result is past its retention and has been erased."
                    : ending.message();
            case OUTCOME_UNKNOWN -> cause(ending) + " The tool may or may not have run. Do not report it as done, and"
                    + " check before calling it again.";
            default -> cause(ending) + DID_NOT_COMPLETE;
        });
    }

    /** For the person. */
    static @Nullable String of(Call call, InputRequest request) {
        Note note = request.note();
        boolean offersRerun = request.needsRerun() && request.status() == RequestStatus.PENDING;
        String rerun = offersRerun
                ? " Accepting runs the tool again from the start, so what it did before it asked is done again."
                : "";
        return withLostStream(call, note == null ? null : note.text() + rerun);
    }

    static String cause(Ending ending) {
        return requireNonNullElse(ending.message(), "The details are past their retention and have been erased.");
    }

    private static String ofOpen(Call call) {
        InputRequest pending = call.pending();
        if (pending == null) {
            return (call.cancelling() ? "The call is being cancelled." : "The call is under way.") + NOT_DONE;
        }
        return switch (pending.asker()) {
            case APPROVAL -> "Waiting for the user's approval.";
            case AUTHORIZATION -> "Waiting for the user to sign in.";
            case SERVER -> pending.audience() == Audience.APPLICATION
                    ? "Waiting for the application's answer."
                    : "Waiting for the user's answer.";
        } + NOT_DONE;
    }

    private static @Nullable String withLostStream(Call call, @Nullable String notice) {
        if (!call.streamLost()) {
            return notice;
        }
        return notice == null ? UNWATCHED : notice + " " + UNWATCHED;
    }
}
