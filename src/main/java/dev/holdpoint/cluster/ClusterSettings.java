package dev.holdpoint.cluster;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * @param lease how long a silent node counts as alive. The default outlasts a long pause of the JVM and still lets a
 *        dead node's calls be recovered within 15 seconds
 * @param listen whether to take other nodes' hints by {@code LISTEN}; without them the node polls
 */
@ConfigurationProperties("holdpoint.cluster")
record ClusterSettings(@DefaultValue("10s") Duration lease, @DefaultValue("true") boolean listen) {

    ClusterSettings {
        Assert.isTrue(lease.toSeconds() >= 1, "HOLDPOINT_CLUSTER_LEASE must be 1s or more, as in 10s");
    }

    Duration heartbeat() {
        return Duration.ofMillis(Math.min(lease.toMillis() / 5, 1000));
    }
}
