package dev.holdpoint.egress;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * What outbound requests may reach, and how much may come back.
 *
 * @param allow CIDR ranges where private addresses and plain http are allowed
 * @param maxResponse the largest body, or single event of a stream, that is read
 * @param connectTimeout for a connection, and again for its TLS handshake
 */
@ConfigurationProperties("holdpoint.egress")
public record EgressSettings(@DefaultValue List<String> allow, @DefaultValue("32MB") DataSize maxResponse,
        @DefaultValue("10s") Duration connectTimeout) {

    public EgressSettings {
        Assert.isTrue(maxResponse.toKilobytes() >= 1 && maxResponse.toGigabytes() < 2,
                "HOLDPOINT_EGRESS_MAX_RESPONSE must be from 1KB to under 2GB, as in 32MB");
        Assert.isTrue(connectTimeout.isPositive(),
                "HOLDPOINT_EGRESS_CONNECT_TIMEOUT must be longer than zero, as in 10s");
    }
}
