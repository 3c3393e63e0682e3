package dev.holdpoint.operations;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

@Configuration(proxyBeanMethods = false)
class Scheduling {

    private static final Logger log = LoggerFactory.getLogger(Scheduling.class);

    /** Spring's scheduler for virtual threads has one thread for all fixed delays, so a long purge would delay the rest. */
    @Bean
    ThreadPoolTaskScheduler taskScheduler() {
        var scheduler = new ThreadPoolTaskScheduler();
        scheduler.setPoolSize(8);
        scheduler.setThreadNamePrefix("scheduled-");
        scheduler.setVirtualThreads(true);
        scheduler.setErrorHandler(failure -> {
            if (failure instanceof DataAccessResourceFailureException outage) {
                log.warn("A background task could not reach the database: {}",
                        outage.getMostSpecificCause().getMessage());
            } else {
                log.error("A background task failed, and will run again", failure);
            }
        });
        return scheduler;
    }
}
