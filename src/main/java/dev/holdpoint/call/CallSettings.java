package dev.holdpoint.call;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of the engine.
 *
 * @param maxRounds how often a server may ask in one call
 * @param cancelGrace how long a cancel waits for the result of a call that is under way
 * @param stopGrace how long a stopping node lets its calls finish
 * @param resultRetention how long results, errors and logs are kept
 * @param retention how long ended calls are kept, and with them their idempotency keys
 * @param sweep whether this node expires requests and sends reminders
 */
@ConfigurationProperties("holdpoint.calls")
record CallSettings(
        @DefaultValue("10") int maxRounds,
        @DefaultValue("2s") Duration cancelGrace,
        @DefaultValue("20s") Duration stopGrace,
        @DefaultValue("24h") Duration resultRetention,
        @DefaultValue("90d") Duration retention,
        @DefaultValue("true") boolean sweep) {

    CallSettings {
        Assert.isTrue(maxRounds >= 0, "HOLDPOINT_CALLS_MAX_ROUNDS must be 0 or more");
    }
}
