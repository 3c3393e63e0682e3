package dev.holdpoint.event;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.Assert;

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
        Assert.isTrue(retention.isPositive(), "HOLDPOINT_EVENTS_RETENTION must be longer than zero, as in 90d");
        Assert.isTrue(webhookTimeout.isPositive(),
                "HOLDPOINT_EVENTS_WEBHOOK_TIMEOUT must be longer than zero, as in 15s");
    }
}
