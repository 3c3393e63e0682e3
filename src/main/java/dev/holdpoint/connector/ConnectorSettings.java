package dev.holdpoint.connector;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How legacy sessions are kept.
 *
 * @param idleSessions how many unused sessions this node keeps; each may hold one connection
 * @param sessionIdleTime how long an unused session is kept
 * @param keepAlive how often a server that waits for a person is sent progress, where its ask has a token
 * @param headWait how long the first call to a server waits for the head of its standing stream
 */
@ConfigurationProperties("holdpoint.connector")
public record ConnectorSettings(@DefaultValue("1000") int idleSessions, @DefaultValue("5m") Duration sessionIdleTime,
        @DefaultValue("20s") Duration keepAlive, @DefaultValue("1s") Duration headWait) {

    public ConnectorSettings {
        Assert.isTrue(idleSessions >= 0, "HOLDPOINT_CONNECTOR_IDLE_SESSIONS must be 0 or more");
        Assert.isTrue(keepAlive.isPositive(), "HOLDPOINT_CONNECTOR_KEEP_ALIVE must be longer than zero, as in 20s");
    }
}
