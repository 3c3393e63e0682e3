package dev.holdpoint.call;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.connector.Continuation;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Lets the calls under way finish before the node stops, and leaves the questions that it holds answerable. */
@Component
class GracefulStop implements SmartLifecycle {

    private static final Logger LOG = LoggerFactory.getLogger(GracefulStop.class);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);

    private final Driver driver;
    private final Attempts attempts;
    private final Recovery recovery;
    private final OpenCalls openCalls;
    private final Node node;
    private final CallSettings settings;
    private volatile boolean running;

    GracefulStop(Driver driver, Attempts attempts, Recovery recovery, OpenCalls openCalls, Node node,
            CallSettings settings) {
        this.driver = driver;
        this.attempts = attempts;
        this.recovery = recovery;
        this.openCalls = openCalls;
        this.node = node;
        this.settings = settings;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        driver.refuseNewWork();
        Deadline grace = Deadline.after(settings.stopGrace());
        while (!grace.hasPassed() && attempts.all().stream().anyMatch(GracefulStop::onlyThisNodeCanFinish)) {
            LockSupport.parkNanos(LOOK_AGAIN.toNanos());
        }
        try {
            // The rows go first, so that no answer is posted into a stream that is about to close.
            openCalls.tend(openCalls.ofNode(node.id()), call -> {
                if (node.id().equals(call.dispatch().node())) {
                    recovery.settle(call, false);
                }
            });
        } catch (DataAccessException e) {
            LOG.warn("The database cannot be reached, so this node's calls are settled when its lease runs out");
        }
        attempts.all().forEach(Attempt::abort);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** A task is safe with its server, but a stream that looks resumable may turn out not to be. */
    private static boolean onlyThisNodeCanFinish(Attempt attempt) {
        Dispatch dispatch = attempt.call().dispatch();
        return attempt.call().isWorking()
                && !(dispatch.flight() == Dispatch.Flight.RESUMABLE && dispatch.isTied(Continuation.Tie.FREE));
    }
}
