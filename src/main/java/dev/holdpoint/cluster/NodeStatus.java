package dev.holdpoint.cluster;

import java.time.Instant;
import java.util.UUID;

/**
 * A node as the database saw it at {@code asOf}.
 *
 * @param seenAt its last heartbeat
 * @param listening whether NOTIFY reaches it; if not, it polls
 */
public record NodeStatus(UUID id, String host, Instant startedAt, Instant seenAt, boolean alive, boolean draining,
        boolean listening, Instant asOf) {}
