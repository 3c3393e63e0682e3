package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Ties an attempt to its call's row: it knows the latest version, and commits only while the row still names this
 * attempt. All but {@link #awaitStored} run under the attempt's lock.
 */
final class Tether implements AutoCloseable {

    private final Engine engine;
    private final ObjectNode params;
    private final String starter;
    private final int attempt;
    private final Followers.Follower follower;
    private final CountDownLatch stored = new CountDownLatch(1);
    private volatile Call call;
    private volatile boolean gone;
    private volatile @Nullable Report unsavedReport;
    private @Nullable RuntimeException notStored;

    Tether(Engine engine, Call call, ObjectNode params, String starter) {
        this.engine = engine;
        this.call = call;
        this.params = params;
        this.starter = starter;
        attempt = call.dispatch().attempt();
        follower = engine.followers().follow(call.id(), Observer.NONE);
    }

    Call call() {
        return call;
    }

    boolean owns() {
        return !gone && call.dispatch().attempt() == attempt;
    }

    boolean callIsOver() {
        return gone || call.hasEnded();
    }

    void commit(String actor, Consumer<Transition> decision) {
        follower.take().ifPresent(this::see);
        if (!owns()) {
            return;
        }
        Report report = unsavedReport;
        Consumer<Transition> asOwner = t -> {
            Call before = t.before();
            if (before.dispatch().attempt() == attempt) {
                boolean paramsStored = before.request() != null || before.dispatch().continuation() != null;
                decision.accept((before.isStored() ? t : t.start(params, starter))
                        .carrying(paramsStored ? null : params, report));
            }
        };
        persistently(() -> engine.transitions().advance(call, actor, asOwner)).ifPresentOrElse(this::see, this::cut);
        follower.take().ifPresent(this::see);
        stored.countDown();
    }

    /** Learns of a change that somebody else made: from memory if that was on this node, and else from the row. */
    void catchUp() {
        follower.take()
                .or(() -> call.isStored() ? persistently(() -> engine.reader().again(call)) : Optional.of(call))
                .ifPresentOrElse(this::see, this::cut);
    }

    /** A call that is not stored yet has a caller who waits, and who is told at once that the database is down. */
    <T> T persistently(Supplier<T> work) {
        return call.isStored() ? Mishaps.patiently(work) : work.get();
    }

    void note(String method, JsonNode notification) {
        unsavedReport = requireNonNullElse(unsavedReport, requireNonNullElse(call.report(), Report.EMPTY))
                .adding(method, notification);
    }

    @Nullable
    Report report() {
        return unsavedReport;
    }

    void fail(RuntimeException cause) {
        notStored = cause;
        cut();
        stored.countDown();
    }

    boolean awaitStored(Deadline deadline) {
        return deadline.await(stored);
    }

    /** The first stored version or a later one. Empty if the idempotency key was taken. */
    Optional<Call> stored() {
        if (!call.isStored() && notStored != null) {
            throw notStored;
        }
        return Optional.of(call).filter(Call::isStored);
    }

    void see(Call seen) {
        if (seen.version() > call.version()) {
            call = seen;
        }
    }

    private void cut() {
        gone = true;
    }

    @Override
    public void close() {
        follower.close();
    }
}
