package dev.holdpoint.memory;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

@ConfigurationProperties("holdpoint.limits")
record BudgetSettings(@Nullable DataSize heldMemory) {

    private static final double GIBIBYTE = 1 << 30;
    private static final double LARGEST_PART = 7.0 / 8;

    BudgetSettings {
        Assert.isTrue(heldMemory == null || heldMemory.toMegabytes() >= 8,
                "HOLDPOINT_LIMITS_HELD_MEMORY must be 8MB or more, as in 512MB");
    }

    /** A small heap gives a smaller part: the idle node, its connections and one large payload do not shrink with it. */
    long bytesOf(long heap) {
        return heldMemory != null
                ? heldMemory.toBytes()
                : Math.round(heap * LARGEST_PART * Math.min(1, heap / GIBIBYTE));
    }
}
