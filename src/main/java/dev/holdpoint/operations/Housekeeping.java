package dev.holdpoint.operations;

import dev.holdpoint.store.Retention;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.FixedDelayTask;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/** Erases what has outlived its retention, in statements small enough that no call waits behind one. */
@Component
public class Housekeeping implements SchedulingConfigurer {

    private static final Logger log = LoggerFactory.getLogger(Housekeeping.class);
    private static final int BATCH = 1000;

    private final List<Retention> retentions;
    private final Clock clock;
    private final RetentionSettings settings;
    private volatile boolean stopping;

    Housekeeping(List<Retention> retentions, Clock clock, RetentionSettings settings) {
        this.retentions = retentions;
        this.clock = clock;
        this.settings = settings;
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        tasks.addFixedDelayTask(new FixedDelayTask(this::purge, settings.interval(), settings.interval()));
    }

    /**
     * Goes on until nothing is due. The kinds of row take turns, and one that is done joins in again after the interval,
     * so that a long backlog holds up no other.
     */
    public void purge() {
        var unfinished = new ArrayList<>(retentions);
        long joined = System.nanoTime();
        while (!unfinished.isEmpty() && !stopping) {
            if (Duration.ofNanos(System.nanoTime() - joined).compareTo(settings.interval()) >= 0) {
                unfinished = new ArrayList<>(retentions);
                joined = System.nanoTime();
            }
            unfinished.removeIf(retention -> !purgeFullBatch(retention));
        }
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
    }

    private boolean purgeFullBatch(Retention retention) {
        try {
            return retention.purge(clock.instant(), BATCH) >= BATCH;
        } catch (RuntimeException e) {
            log.warn("{} could not purge, and will try again: {}", ClassUtils.getUserClass(retention).getSimpleName(),
                    e.toString());
            return false;
        }
    }
}
