package dev.holdpoint.operations;

import dev.holdpoint.store.Retention;
import java.time.Clock;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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

    /** Keeps a long backlog of one kind of row from holding up the others. It goes on in the next round. */
    private static final int MAX_BATCHES = 1000;

    private final List<Retention> retentions;
    private final Clock clock;
    private final RetentionSettings settings;

    Housekeeping(List<Retention> retentions, Clock clock, RetentionSettings settings) {
        this.retentions = retentions;
        this.clock = clock;
        this.settings = settings;
    }

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        tasks.addFixedDelayTask(new FixedDelayTask(this::purge, settings.interval(), settings.interval()));
    }

    public void purge() {
        for (Retention retention : retentions) {
            try {
                int batches = 1;
                while (retention.purge(clock.instant(), BATCH) >= BATCH && batches < MAX_BATCHES) {
                    batches++;
                }
            } catch (RuntimeException e) {
                log.warn("{} could not purge, and will try again: {}",
                        ClassUtils.getUserClass(retention).getSimpleName(),
                        e.toString());
            }
        }
    }
}
