package dev.holdpoint.event;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.event.DeliveryRound.Result;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** One node at a time delivers to a webhook, for one round. A claim lapses with its node's lease. */
@Component
class WebhookClaims {

    /** A claim of this node's that is not in {@code busy} was left by a round that could not be settled. */
    private static final String CLAIM = """
            update webhook set holder = :node where id = any (array(
                select id from webhook w
                where not disabled and id <> all (:busy)
                  and (holder is null or holder = :node
                       or not exists (select from node where node.id = holder and lease_until >= now()))
                  and ((select tenant_id from event where (tenant_id, tx) >= (w.tenant_id, unread_from)
                        order by tenant_id, tx limit 1) = w.tenant_id
                       or (select true from event where tx = any (unread_txs) order by tx limit 1)
                       or (select min(next_attempt_at) from webhook_delivery where webhook_id = w.id) <= :now)
                order by random() limit :limit
                for no key update skip locked))
            returning *
            """;

    private final JdbcClient jdbc;
    private final Deliveries deliveries;
    private final Node node;
    private final Clock clock;

    WebhookClaims(JdbcClient jdbc, Deliveries deliveries, Node node, Clock clock) {
        this.jdbc = jdbc;
        this.deliveries = deliveries;
        this.node = node;
        this.clock = clock;
    }

    /** Claims webhooks that have a new event or a retry that is due. */
    List<Webhook> claim(Collection<UUID> busy, int limit) {
        return jdbc.sql(CLAIM).param("node", node.id()).param("busy", busy.toArray(UUID[]::new))
                .param("now", clock.instant().atOffset(ZoneOffset.UTC)).param("limit", limit)
                .query((row, _) -> Webhook.of(row)).list();
    }

    /** Moves their cursors and gives up their claims. Leaves out those with a retry due, and returns the rest. */
    Set<UUID> moveOn(List<UUID> webhookIds, Cursor next) {
        return jdbc.sql("""
                update webhook set holder = null, cursor = ?, unread_from = ?, unread_txs = ? where id = any (array(
                    select id from webhook w where id = any (?) and holder = ? and not exists (
                        select from webhook_delivery where webhook_id = w.id and next_attempt_at <= ? offset 0)
                    for no key update skip locked))
                returning id""")
                .params(next.encode(), next.unreadFrom(), next.gapTxs(), webhookIds.toArray(UUID[]::new),
                        node.id(), clock.instant().atOffset(ZoneOffset.UTC))
                .query((row, _) -> row.getObject(1, UUID.class)).set();
    }

    /** Moves the cursor, keeps what is left and gives up the claim. False if the webhook is gone or was taken over. */
    @Transactional
    boolean settle(Webhook webhook, Cursor next, List<Result> results) {
        int held = jdbc.sql("""
                update webhook set holder = null, cursor = ?, unread_from = ?, unread_txs = ?, disabled = ?
                where id = ? and holder = ?
                """).params(next.encode(), next.unreadFrom(), next.gapTxs(), results.stream().anyMatch(Result::gone),
                webhook.id(), node.id()).update();
        if (held == 1) {
            deliveries.forget(webhook.id(),
                    results.stream().filter(result -> result.left() == null).map(Result::eventId).toList());
            deliveries.save(webhook.id(), results.stream().map(Result::left).filter(Objects::nonNull).toList());
        }
        return held == 1;
    }
}
