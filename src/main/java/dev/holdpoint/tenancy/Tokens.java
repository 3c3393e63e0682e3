package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Retention;
import dev.holdpoint.store.Searches;
import dev.holdpoint.tenancy.Identity.Kind;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Short-lived secrets that stand for a key, or for a part of one. */
@Component
class Tokens implements Retention {

    record IssuedToken(UUID id, Secret token, Instant expiresAt) {}

    record BrowserToken(UUID id, String subject, @Nullable String conversation, Instant expiresAt) {}

    private final JdbcClient jdbc;
    private final JdbcClient searches;
    private final Clock clock;

    Tokens(JdbcClient jdbc, JdbcTemplate template, Clock clock) {
        this.jdbc = jdbc;
        this.searches = Searches.on(template);
        this.clock = clock;
    }

    /** Whoever presents the token will be this caller. */
    IssuedToken issue(Kind kind, Caller as, Duration lifetime) {
        var issued = new IssuedToken(Ids.next(), Secret.generate(kind.prefix()),
                clock.instant().plus(lifetime).truncatedTo(ChronoUnit.MILLIS));
        jdbc.sql("""
                insert into token (id, hash, kind, tenant_id, key_id, actor, scopes, instance, subject, conversation,
                                   expires_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""")
                .params(issued.id(), issued.token().hash(), kind.name(), as.tenantId(), as.keyId(), as.actor())
                .param(Scope.toIds(as.scopes())).param(as.instance()).param(as.subject()).param(as.conversation())
                .param(Timestamp.from(issued.expiresAt())).update();
        return issued;
    }

    /** Of several who revoke the same token, one gets true. */
    boolean revoke(Secret token) {
        return jdbc.sql("delete from token where hash = ?").param(token.hash()).update() == 1;
    }

    void revoke(UUID id) {
        jdbc.sql("delete from token where id = ?").param(id).update();
    }

    void revokeAllOf(UUID keyId) {
        jdbc.sql("delete from token where key_id = ?").param(keyId).update();
    }

    Page<BrowserToken> list(Access access, @Nullable String subject, Paging paging) {
        return Page.of(select(access, subject, "id >", paging.afterOrFirst(), paging.limit() + 1), paging,
                BrowserToken::id);
    }

    Optional<BrowserToken> find(Access access, UUID id) {
        return select(access, null, "id =", id, 1).stream().findFirst();
    }

    @EventListener
    void erase(SubjectErased erased) {
        // A browser token never has a person as its actor. Saying so lets the index of the other kinds serve.
        jdbc.sql("delete from token where tenant_id = ? and (subject = ? or (actor = ? and kind <> 'BROWSER'))")
                .params(erased.tenantId(), erased.subject(), Caller.PERSON + erased.subject())
                .update();
    }

    @Override
    public int purge(Instant now, int batch) {
        return jdbc.sql("""
                delete from token
                where id = any (array(
                    select id from token where expires_at <= ? order by expires_at limit ? for update skip locked))""")
                .params(Timestamp.from(now), batch).update();
    }

    private List<BrowserToken> select(Access access, @Nullable String subject, String comparison, UUID id, int limit) {
        return searches.sql("""
                select id, subject, conversation, expires_at from token
                where tenant_id = ? and instance = ? and kind = 'BROWSER' and expires_at > ?
                  and subject = coalesce(?, subject) and %s ?
                order by id limit ?""".formatted(comparison))
                .params(access.tenantId(), access.instance(), Timestamp.from(clock.instant()))
                .param(access.subject(subject)).params(id, limit)
                .query((row, _) -> new BrowserToken(row.getObject(1, UUID.class), row.getString(2), row.getString(3),
                        row.getTimestamp(4).toInstant()))
                .list();
    }
}
