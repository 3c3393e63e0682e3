package dev.holdpoint.operations;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** @param interval from the end of one purge to the start of the next */
@ConfigurationProperties("holdpoint.retention")
record RetentionSettings(@DefaultValue("1m") Duration interval) {

    RetentionSettings {
        Assert.isTrue(interval.isPositive(), "HOLDPOINT_RETENTION_INTERVAL must be longer than zero, as in 1m");
    }
}
