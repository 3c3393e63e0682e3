package dev.holdpoint.tenancy;

import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Finds who holds a secret. Nothing is cached, so a revoked key stops working on every node at once. */
@Component
class Identities {

    private static final String FIND = """
            select asked.position, holder.*, tenant.suspended, instance.name as named, instance.allowed_origins
            from unnest(?::bytea[], ?::uuid[], ?::text[]) with ordinality as asked (hash, key_id, instance, position)
            cross join lateral (
                select 'KEY' as kind, tenant_id, id as key_id, 'key:' || id as actor, scopes, instance, subject,
                       null as conversation, null::timestamptz as expires_at
                from api_key where hash = asked.hash
                union all
                select kind, tenant_id, key_id, actor, scopes, instance, subject, conversation, expires_at
                from token where hash = asked.hash
                union all
                select 'KEY', tenant_id, id, name, scopes, instance, subject, null, null
                from api_key where id = asked.key_id
                limit 1) holder
            join tenant on tenant.id = holder.tenant_id
            left join instance on instance.tenant_id = holder.tenant_id and instance.name = asked.instance""";

    private record Question(@Nullable Secret secret, @Nullable UUID keyId, @Nullable String instance) {

        byte @Nullable [] hash() {
            return secret == null ? null : secret.hash();
        }
    }

    private final KeyedStatement find;
    private final Clock clock;
    private final Batcher<Question, Optional<Identity>> batcher = new Batcher<>(this::findAll);

    Identities(JdbcTemplate jdbc, Clock clock) {
        this.find = new KeyedStatement(jdbc, FIND);
        this.clock = clock;
    }

    Optional<Identity> find(Secret secret, @Nullable String instance) {
        return batcher.run(new Question(secret, null, instance))
                .filter(found -> found.expiresAt() == null || found.expiresAt().isAfter(clock.instant()));
    }

    Optional<Identity> find(OutsideTokens.Verified token, @Nullable String instance) {
        return batcher.run(new Question(null, token.caller().keyId(), instance))
                .map(standIn -> new Identity(token.caller(), Identity.Kind.OUTSIDE, token.expiresAt(),
                        standIn.suspended(), standIn.instance(), standIn.origins()));
    }

    /** Concurrent requests mostly bring the same key, which is then hashed and looked up once. */
    private List<Optional<Identity>> findAll(List<Question> questions) {
        List<Question> distinct = questions.stream().distinct().toList();
        var found = new HashMap<Question, Identity>();
        find.run(Columns.of(distinct).bytes(Question::hash).uuid(Question::keyId).text(Question::instance),
                row -> {
                    found.put(distinct.get(row.getInt("position") - 1), identity(row));
                });
        return questions.stream().map(question -> Optional.ofNullable(found.get(question))).toList();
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
                row.getString("named"), origins == null ? List.of() : List.of((String[]) origins.getArray()));
    }
}
