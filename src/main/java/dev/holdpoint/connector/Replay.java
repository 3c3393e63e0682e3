package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What a server replays of a lost stream, read before an answer is risked. An answer would run the tool even if its
 * result could never be fetched, and a 202 for it would prove nothing.
 *
 * @param response the call's response, if the server has finished without the answer
 * @param abandoned the server has said that it waits no longer
 */
record Replay(Message.@Nullable Response response, boolean abandoned) {

    private static final Duration PROOF_TIME = Duration.ofSeconds(3);
    /** A replay comes in one burst, so this much silence is its end. */
    private static final Duration QUIET = Duration.ofMillis(200);
    private static final int CONFLICT_TRIES = 5;

    /** Throws {@code Refused} unless the server shows that it can bring the stream back. */
    static Replay of(Wire wire, Bookmark.Streaming stream) throws Halt {
        for (int tries = 1;; tries++) {
            try (Inflow inflow = wire.get(stream.session().headers(), stream.cursor(), PROOF_TIME)) {
                return read(inflow, stream);
            } catch (Halt halt) {
                // A 409 lasts until the server notices that the last reader has gone.
                if (halt.status() != 409 || tries == CONFLICT_TRIES) {
                    throw meaning(halt);
                }
                LockSupport.parkNanos(QUIET.toNanos());
            }
        }
    }

    static boolean isError(Message.Response response) {
        return !(response instanceof Message.Success success) || success.result().path("isError").asBoolean(false);
    }

    private static Replay read(Inflow inflow, Bookmark.Streaming stream) throws Halt {
        Bookmark.OpenAsk ask = stream.open().getLast();
        // An ask from the standing stream is no part of this replay. There the priming event is all the proof to be had.
        boolean proven = !ask.onCallStream();
        boolean abandoned = false;
        inflow.limit(proven ? QUIET : PROOF_TIME);
        try {
            for (Inflow.Frame frame = inflow.next(); frame != null; frame = inflow.next()) {
                for (Message message : frame.messages()) {
                    if (message instanceof Message.Response given && given.id().equals(stream.requestId())) {
                        return new Replay(given, abandoned);
                    }
                    if (message instanceof Message.Request request && request.id().equals(ask.id())) {
                        proven = true;
                        inflow.limit(QUIET);
                    }
                    abandoned |= message instanceof Message.Notification(var method, var params)
                            && method.equals("notifications/cancelled") && params.path("requestId").equals(ask.id());
                }
            }
        } catch (Halt halt) {
            if (!Faults.isTimeout(halt.fault())) {
                throw halt;
            }
        }
        if (!proven) {
            throw new Halt(new Outcome.Refused(Faults.NOT_REPLAYED));
        }
        return new Replay(null, abandoned);
    }

    private static Halt meaning(Halt halt) {
        if (halt.outcome() instanceof Outcome.Unauthorized || halt.outcome() instanceof Outcome.Refused) {
            return halt;
        }
        boolean mayPass = halt.isPassing() && halt.status() != 409 && halt.status() != 500
                && !Faults.isTimeout(halt.fault());
        return mayPass ? halt.beforeCall() : new Halt(new Outcome.Refused(Faults.NOT_REPLAYED));
    }
}
