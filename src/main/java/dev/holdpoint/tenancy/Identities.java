package dev.holdpoint.tenancy;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Finds who holds a secret. A revoked one stops working on every node at once. */
@Component
class Identities {

    private static final String KEY = """
            select 'KEY' as kind, tenant_id, id as key_id, %s as actor, scopes, instance, subject,
                null::text as conversation, null::timestamptz as expires_at
            from api_key where %s""";
    private static final String TOKEN = """
            select kind, tenant_id, key_id, actor, scopes, instance, subject, conversation, expires_at
            from token where hash = k.hash""";

    /** Concurrent requests mostly ask the same, which is then hashed and looked up once. */
    record Question<T>(T presented, @Nullable String instance) {}

    private final KeyedQuery<Question<Secret>, Identity> keys;
    private final KeyedQuery<Question<Secret>, Identity> tokens;
    private final KeyedQuery<Question<UUID>, Identity> standIns;
    private final RecentKeys recent;
    private final Clock clock;

    Identities(JdbcTemplate jdbc, RecentKeys recent, Clock clock) {
        var hash = Columns.<Question<Secret>>none().bytes("hash", question -> question.presented().hash());
        keys = query(jdbc, hash, KEY.formatted("'key:' || id", "hash = k.hash"));
        tokens = query(jdbc, hash, TOKEN);
        standIns = query(jdbc, Columns.<Question<UUID>>none().uuid("id", Question::presented),
                KEY.formatted("name", "id = k.id"));
        this.recent = recent;
        this.clock = clock;
    }

    Optional<Identity> find(Secret secret, @Nullable String instance) {
        var question = new Question<>(secret, instance);
        return secret.text().startsWith(Identity.Kind.KEY.prefix())
                ? recent.find(question, () -> keys.find(question))
                : tokens.find(question).filter(found -> requireNonNull(found.expiresAt()).isAfter(clock.instant()));
    }

    Optional<Identity> find(OutsideTokens.Verified token, @Nullable String instance) {
        return standIns.find(new Question<>(token.caller().keyId(), instance))
                .map(standIn -> new Identity(token.caller(), Identity.Kind.OUTSIDE, token.expiresAt(),
                        standIn.suspended(), standIn.instance(), standIn.origins(), standIn.settled()));
    }

    private static <T> KeyedQuery<Question<T>, Identity> query(JdbcTemplate jdbc, Columns<Question<T>> presented,
            String holder) {
        return new KeyedQuery<>(jdbc, presented.text("instance", Question::instance),
                """
                        select holder.*, tenant.suspended, instance.name as named, instance.allowed_origins,
                            coalesce(tenant.keys_unsettled_until < now(), true) as settled
                        from (%s) holder
                        join tenant on tenant.id = holder.tenant_id
                        left join instance on instance.tenant_id = holder.tenant_id and instance.name = k.instance"""
                        .formatted(holder),
                (row, _) -> identity(row));
    }

    private static Identity identity(ResultSet row) throws SQLException {
        var kind = Identity.Kind.valueOf(row.getString("kind"));
        var caller = new Caller(row.getObject("tenant_id", UUID.class), row.getObject("key_id", UUID.class),
                Scope.fromIds((String[]) row.getArray("scopes").getArray()), row.getString("instance"),
                row.getString("subject"), row.getString("conversation"), kind == Identity.Kind.BROWSER,
                row.getString("actor"));
        Timestamp expiresAt = row.getTimestamp("expires_at");
        Array origins = row.getArray("allowed_origins");
        return new Identity(caller, kind, expiresAt == null ? null : expiresAt.toInstant(), row.getBoolean("suspended"),
                row.getString("named"), origins == null ? List.of() : List.of((String[]) origins.getArray()),
                row.getBoolean("settled"));
    }
}
