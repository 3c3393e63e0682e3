package dev.holdpoint.event;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.store.Ids;
import dev.holdpoint.store.Patience;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.vault.Vault;
import java.net.URI;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** A tenant's webhooks. A caller sees those within its own instance and subject. */
@Component
class Webhooks {

    private static final int MAX_PER_TENANT = 1000;
    private static final String WITHIN_REACH = """
            select * from webhook
            where tenant_id = :tenant and (:instance::text is null or instance = :instance)
              and (:subject::text is null or subject = :subject)
            """;

    private final JdbcClient jdbc;
    private final DataSource database;
    private final Vault vault;
    private final EventLog log;
    private final Events events;
    private final Clock clock;

    Webhooks(JdbcClient jdbc, DataSource database, Vault vault, EventLog log, Events events, Clock clock) {
        this.jdbc = jdbc;
        this.database = database;
        this.vault = vault;
        this.log = log;
        this.events = events;
        this.clock = clock;
    }

    /** It gets the events from now on. */
    @Transactional
    Webhook create(Caller caller, URI url, List<String> types, @Nullable String instance, @Nullable String subject) {
        UUID tenantId = caller.tenantId();
        requireRoom(tenantId);
        UUID id = Ids.next();
        Cursor cursor = log.end();
        Webhook webhook = jdbc
                .sql("""
                        insert into webhook (id, tenant_id, instance, subject, types, destination, created_at, cursor,
                                             unread_from, unread_txs)
                        select :id, :tenant, :instance, :subject, :types, :destination, :now, :cursor, :from, :txs
                        where :instance::text is null or exists (select from instance where tenant_id = :tenant and name = :instance)
                        returning *
                        """)
                .param("id", id).param("tenant", tenantId).param("instance", instance).param("subject", subject)
                .param("types", types.toArray(String[]::new))
                .param("destination", Destination.at(url).seal(vault, tenantId, id))
                .param("now", clock.instant().atOffset(ZoneOffset.UTC)).param("cursor", cursor.encode())
                .param("from", cursor.unreadFrom()).param("txs", cursor.gapTxs()).query((row, _) -> Webhook.of(row))
                .optional().orElseThrow(Webhooks::noSuchInstance);
        audit("webhook.created", caller, webhook);
        return webhook;
    }

    Page<Webhook> list(Caller caller, Paging paging) {
        return Page.of(withinReach(caller, "and id > :after order by id limit :limit")
                .param("after", paging.afterOrFirst()).param("limit", paging.limit() + 1)
                .query((row, _) -> Webhook.of(row)).list(), paging, Webhook::id);
    }

    Webhook read(Caller caller, UUID id) {
        return find(caller, id, "");
    }

    @Transactional
    Webhook rotateSecret(Caller caller, UUID id) {
        Webhook webhook = find(caller, id, "for no key update");
        byte[] sealed = webhook.destination(vault).rotated(clock.instant()).seal(vault, webhook.tenantId(), id);
        jdbc.sql("update webhook set destination = ? where id = ?").params(sealed, id).update();
        audit("webhook.secret_rotated", caller, webhook);
        return read(caller, id);
    }

    @Transactional
    void delete(Caller caller, UUID id) {
        audit("webhook.deleted", caller, read(caller, id));
        Patience.grant(database);
        jdbc.sql("delete from webhook where id = ?").param(id).update();
    }

    @EventListener
    void erase(SubjectErased erased) {
        jdbc.sql("delete from webhook where tenant_id = ? and subject = ?").params(erased.tenantId(), erased.subject())
                .update();
    }

    static Problem noSuchInstance() {
        return Problem
                .notFound("This key reaches no instance of the name in 'instance'. GET /v1/instances lists them.");
    }

    private void requireRoom(UUID tenantId) {
        if (jdbc.sql("select from webhook where tenant_id = ? offset ? limit 1").params(tenantId, MAX_PER_TENANT - 1)
                .query((_, _) -> true).optional().isPresent()) {
            throw new Problem(HttpStatus.CONFLICT, "too_many_webhooks",
                    "A tenant can have " + MAX_PER_TENANT + " webhooks. Delete one, or let one serve every instance.");
        }
    }

    private Webhook find(Caller caller, UUID id, String lock) {
        return withinReach(caller, "and id = :id " + lock).param("id", id).query((row, _) -> Webhook.of(row)).optional()
                .orElseThrow(() -> Problem.notFound("There is no such webhook. GET /v1/webhooks lists them."));
    }

    private JdbcClient.StatementSpec withinReach(Caller caller, String rest) {
        return jdbc.sql(WITHIN_REACH + rest).param("tenant", caller.tenantId()).param("instance", caller.instance())
                .param("subject", caller.subject());
    }

    private void audit(String type, Caller caller, Webhook webhook) {
        events.record(Event.of(webhook.tenantId(), webhook.instance(), type, clock.instant(), caller.actor(),
                Map.of("webhookId", webhook.id().toString())));
    }
}
