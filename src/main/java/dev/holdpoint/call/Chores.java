package dev.holdpoint.call;

import dev.holdpoint.cluster.Loop;
import java.time.Duration;
import java.util.List;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** The engine's background work. Each chore has its own thread, so that a long sweep delays no recovery. */
@Component
class Chores implements SmartLifecycle {

    private final List<Loop> loops;

    Chores(Sweeper sweeper, Recovery recovery, Reports reports) {
        loops = List.of(
                every(Duration.ofSeconds(1), "call-sweeper", sweeper::sweep),
                every(Duration.ofSeconds(1), "call-recovery", recovery::recoverDeadNodes),
                every(Duration.ofSeconds(5), "call-reconciliation", recovery::reconcile),
                every(Duration.ofMillis(500), "call-progress", reports::save));
    }

    private static Loop every(Duration rest, String name, Runnable chore) {
        return new Loop(name, () -> {
            chore.run();
            return rest;
        });
    }

    @Override
    public void start() {
        loops.forEach(Loop::start);
    }

    @Override
    public void stop() {
        loops.forEach(Loop::stop);
    }

    @Override
    public boolean isRunning() {
        return loops.stream().anyMatch(Loop::isRunning);
    }

    /** Stops just after {@link GracefulStop}, so that calls still report progress while they finish. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }
}
