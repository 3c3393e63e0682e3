package dev.holdpoint.connector;

import dev.holdpoint.protocol.Message;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One run of an exchange: its listener, the requests it has under way, and what it holds at the server. */
final class Attempt implements Exchange {

    interface Work {
        /** The last outcome, or null if the exchange ends without one. */
        @Nullable
        Outcome on(Attempt attempt) throws Halt;
    }

    private final Wire wire;
    private final Invocation invocation;
    private final Work work;
    private final Mailbox mailbox = new Mailbox();
    private final ResultRoom results = new ResultRoom();

    /** Whoever takes this out settles with the server, so that it is done once. */
    private final AtomicReference<@Nullable Bookmark> held = new AtomicReference<>();
    private volatile boolean released;
    private volatile boolean aborted;

    private Listener listener = _ -> {};
    private Runnable afterwards = () -> {};
    private boolean toldSent;
    private boolean asked;

    Attempt(Wire wire, Invocation invocation, @Nullable Bookmark from, Work work) {
        this.wire = wire.keepingResultsIn(results);
        this.invocation = invocation;
        this.work = work;
        held.set(from);
    }

    @Override
    public void run(Listener given) {
        listener = given;
        try (results) {
            runToEnd();
        }
        afterwards.run();
    }

    private void runToEnd() {
        Outcome last;
        try {
            last = work.on(this);
        } catch (Halt halt) {
            last = halt.outcome();
        } finally {
            mailbox.close();
        }
        if (last != null) {
            tell(released && last instanceof Outcome.Deferred ? new Outcome.Lost(Faults.CANCELLED) : last);
        }
    }

    @Override
    public void answered() {
        mailbox.post(Signal.Order.ANSWERED);
    }

    @Override
    public void reopened() {
        mailbox.post(Signal.Order.REOPENED);
    }

    @Override
    public void release() {
        released = true;
        stop();
        releaseServer();
    }

    @Override
    public void abort() {
        aborted = true;
        stop();
    }

    Wire wire() {
        return wire;
    }

    Target target() {
        return wire.target();
    }

    Invocation invocation() {
        return invocation;
    }

    Mailbox mailbox() {
        return mailbox;
    }

    ResultRoom results() {
        return results;
    }

    boolean isStopped() {
        return released || aborted;
    }

    /** The listener, or one that hears nothing once the exchange is aborted. */
    Listener listener() {
        return aborted ? _ -> {} : listener;
    }

    boolean hasAsked() {
        return asked;
    }

    void tell(Outcome outcome) {
        asked |= outcome instanceof Outcome.Asked;
        listener().outcome(wire.mask().over(outcome));
        results.vacate();
    }

    void sent() {
        if (!toldSent) {
            toldSent = true;
            listener().sent();
        }
    }

    /** Passes progress and log lines on. */
    void heard(Message.Notification notification) {
        if (Set.of("notifications/progress", "notifications/message").contains(notification.method())) {
            listener().notification(notification.method(), wire.mask().over(notification.params()));
        }
    }

    Ask read(String key, String method, JsonNode params, boolean inBand) throws Halt {
        return AskKind.read(key, method, wire.mask().over(params), target(), inBand);
    }

    /** Notes what a release would have to undo from now on. */
    void hold(Bookmark bookmark) {
        held.set(bookmark);
        if (released) {
            releaseServer();
        }
    }

    /** Nothing is left to undo. False if a release came first. */
    boolean letGo() {
        return held.getAndSet(null) != null && !released;
    }

    boolean isHolding() {
        return held.get() != null && !isStopped();
    }

    void releaseServer() {
        Bookmark bookmark = held.getAndSet(null);
        if (bookmark != null) {
            Release.of(wire.another(), bookmark);
        }
    }

    /** Ends the session only once the last outcome is kept: until then another node may still need to fetch it. */
    void releaseAfterwards() {
        Bookmark finished = held.getAndSet(null);
        afterwards = () -> {
            if (finished != null && !aborted) {
                Thread.startVirtualThread(() -> Release.finished(wire.another(), finished));
            }
        };
    }

    private void stop() {
        mailbox.post(Signal.Order.STOP);
        wire.cancel();
    }
}
