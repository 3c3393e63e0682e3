package dev.holdpoint.operations;

import dev.holdpoint.tenancy.Secret;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** @param metricsKey opens the metrics and nothing else, so that Prometheus need not hold the operator key */
@ConfigurationProperties("holdpoint")
record ActuatorSettings(@Nullable Secret metricsKey) {

    ActuatorSettings {
        if (metricsKey != null && metricsKey.text().length() < 32) {
            throw new IllegalArgumentException(
                    "HOLDPOINT_METRICS_KEY must have 32 characters or more. Make one with: openssl rand -hex 32");
        }
    }
}
