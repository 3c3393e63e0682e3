package dev.holdpoint.call;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Ties an attempt to its call's row: it knows the latest version, and commits only while the row still names this
 * attempt. Whatever changes it runs under the attempt's lock.
 */
final class Tether implements AutoCloseable {

    private final Engine engine;
    private final ObjectNode params;
    private final String starter;
    private final int attempt;
    private final Followers.Follower follower;
    private final Semaphore stored = new Semaphore(0);
    private volatile Call call;
    private volatile boolean gone;
    private volatile @Nullable Report report;
    private @Nullable Report savedReport;
    private volatile @Nullable RuntimeException notStored;

    Tether(Engine engine, Call call, ObjectNode params, String starter, Runnable onChange) {
        this.engine = engine;
        this.call = call;
        this.params = params;
        this.starter = starter;
        attempt = call.dispatch().attempt();
        follower = engine.followers().follow(call.id(), onChange);
    }

    Call call() {
        return call;
    }

    ObjectNode params() {
        return params;
    }

    boolean owns() {
        return !gone && call.dispatch().attempt() == attempt;
    }

    boolean callIsOver() {
        return gone || call.hasEnded();
    }

    /** A call's end counts as one attempt more. Any beyond that took the call over, and with it the session. */
    boolean wasLastToDrive(Call ended) {
        return ended.dispatch().attempt() <= attempt + 1;
    }

    void commit(String actor, Consumer<Transition> decision) {
        see(follower.known(call));
        if (!owns()) {
            return;
        }
        Report latest = report;
        Consumer<Transition> asOwner = t -> {
            Call before = t.before();
            if (before.dispatch().attempt() == attempt) {
                boolean paramsStored = before.request() != null || before.dispatch().continuation() != null;
                decision.accept((before.isStored() ? t : t.start(params, starter))
                        .carrying(paramsStored ? null : params, latest));
            }
        };
        persistently(() -> engine.transitions().advance(call, actor, asOwner)).ifPresentOrElse(this::see, this::cut);
        stored.release();
    }

    /** Learns of a change that somebody else made. */
    void catchUp() {
        Mishaps.patiently(() -> follower.current(call)).ifPresentOrElse(this::see, this::cut);
    }

    void doubt() {
        follower.doubt();
    }

    /**
     * A call that is not stored yet has a caller who waits. That caller is told at once that the database is down, and
     * then nothing may be sent.
     */
    <T> T persistently(Supplier<T> work) {
        try {
            return call.isStored() ? Mishaps.patiently(work) : work.get();
        } catch (RuntimeException e) {
            fail(e);
            throw e;
        }
    }

    void note(String method, JsonNode notification) {
        report = requireNonNullElse(report, requireNonNullElse(call.report(), Report.EMPTY))
                .adding(method, notification);
    }

    Optional<Report> unsavedReport() {
        return Optional.ofNullable(report).filter(latest -> !latest.equals(savedReport));
    }

    void saved(Report saved) {
        savedReport = saved;
    }

    void fail(RuntimeException cause) {
        notStored = cause;
        cut();
        stored.release();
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

    private void see(Call seen) {
        call = call.orNewer(seen);
    }

    private void cut() {
        gone = true;
    }

    @Override
    public void close() {
        follower.close();
    }
}
