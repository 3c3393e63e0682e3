package dev.holdpoint.endpoint;

import dev.holdpoint.endpoint.oauth.OAuthFailure;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Lets one caller in the whole cluster renew a credential, while the others wait for its result. A refresh token that
 * is used twice can cost the grant. The turn is a lease in the row, so no connection is held across the remote call.
 */
@Component
class Renewals {

    /** Longer than the requests of a renewal may take, so that only a dead node's lease runs out. */
    private static final int LEASE_SECONDS = 45;
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration WRITE_PAUSE = Duration.ofMillis(250);
    private static final long MAX_POLLS = Duration.ofSeconds(LEASE_SECONDS + 15).dividedBy(POLL);

    private final SingleFlight<StoredCredential.Version, Optional<Secret>> flights = new SingleFlight<>();
    private final JdbcClient jdbc;
    private final Seals seals;
    private final Clock clock;

    Renewals(JdbcClient jdbc, Seals seals, Clock clock) {
        this.jdbc = jdbc;
        this.seals = seals;
        this.clock = clock;
    }

    /** What the row holds after {@code stale}, made here by {@code renewal} or elsewhere. Empty if it is deleted. */
    Optional<Secret> next(EndpointRef endpoint, StoredCredential stale, Supplier<Secret> renewal) {
        return flights.run(stale.key(), () -> {
            for (long polls = 0; polls < MAX_POLLS; polls++) {
                if (takeTurn(stale)) {
                    renew(endpoint, stale, renewal);
                }
                Optional<StoredCredential> now = read(stale.id());
                if (now.isEmpty() || now.get().version() != stale.version()) {
                    return now.map(credential -> seals.open(endpoint, credential));
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
            throw new OAuthFailure("timeout", "The authorization server is slow to renew the token. Try again later.");
        });
    }

    private boolean takeTurn(StoredCredential stale) {
        return jdbc.sql("""
                update credential set renewal_until = now() + make_interval(secs => ?)
                where id = ? and version = ? and (renewal_until is null or renewal_until < now())""")
                .params(LEASE_SECONDS, stale.id(), stale.version()).update() == 1;
    }

    /** A credential that was replaced meanwhile stays as it was replaced. */
    private void renew(EndpointRef endpoint, StoredCredential stale, Supplier<Secret> renewal) {
        long leaseEnd = System.nanoTime() + Duration.ofSeconds(LEASE_SECONDS).toNanos();
        try {
            Secret renewed = renewal.get();
            // The server has retired the old refresh token, so this is the only copy of one that works.
            var untilStored = RetryPolicy.builder().maxRetries(Long.MAX_VALUE).delay(WRITE_PAUSE)
                    .predicate(failure -> failure instanceof DataAccessException && leaseEnd - System.nanoTime() > 0)
                    .build();
            new RetryTemplate(untilStored).invoke(() -> store(endpoint, stale, renewed));
        } finally {
            jdbc.sql("update credential set renewal_until = null where id = ?").param(stale.id()).update();
        }
    }

    private void store(EndpointRef endpoint, StoredCredential stale, Secret renewed) {
        byte[] sealed = seals.seal(endpoint, stale.id(), renewed);
        jdbc.sql("update credential set sealed = ?, version = version + 1, updated_at = ? where id = ? and version = ?")
                .params(sealed, Timestamp.from(clock.instant()), stale.id(), stale.version()).update();
    }

    private Optional<StoredCredential> read(UUID id) {
        return jdbc.sql("select id as credential_id, subject, version, sealed from credential where id = ?").param(id)
                .query((row, _) -> StoredCredential.read(row)).optional();
    }
}
