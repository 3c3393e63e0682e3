package dev.holdpoint.api;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

@ConfigurationProperties("holdpoint.limits")
record RequestSettings(@DefaultValue("8MB") DataSize requestSize, @DefaultValue("30s") Duration largeBodyWait,
        @Nullable Integer waitingPolls) {

    RequestSettings {
        Assert.isTrue(requestSize.toKilobytes() >= 1, "HOLDPOINT_LIMITS_REQUEST_SIZE must be 1KB or more, as in 8MB");
        Assert.isTrue(waitingPolls == null || waitingPolls > 0, "HOLDPOINT_LIMITS_WAITING_POLLS must be 1 or more");
    }
}
