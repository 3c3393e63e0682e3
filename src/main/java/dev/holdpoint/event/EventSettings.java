package dev.holdpoint.event;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The settings of the audit trail.
 *
 * @param retention how long an event, and a dead letter of it, is kept
 * @param webhookTimeout how long a receiver may take to respond
 */
@ConfigurationProperties("holdpoint.events")
record EventSettings(@DefaultValue("90d") @DurationUnit(ChronoUnit.DAYS) Duration retention,
        @DefaultValue("15s") @DurationUnit(ChronoUnit.SECONDS) Duration webhookTimeout) {

    EventSettings {
        if (!retention.isPositive() || !webhookTimeout.isPositive()) {
            throw new IllegalArgumentException(
                    "HOLDPOINT_EVENTS_RETENTION and HOLDPOINT_EVENTS_WEBHOOKTIMEOUT must be positive, as in 90d and 15s.");
        }
    }
}
