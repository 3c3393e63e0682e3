package dev.holdpoint.event;

import dev.holdpoint.event.Cursor.Position;
import dev.holdpoint.event.EventLog.Page;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Moves on, in one step, those webhooks of a tenant that want none of its new events. With a webhook for each instance or
 * subject that is nearly all of them, and each would otherwise take a round of its own to find that out.
 */
@Component
class Bystanders {

    /** For fewer, their own rounds are as cheap. */
    private static final int FEWEST = 10;
    private static final int MOST_EVENTS = 10_000;

    private record Address(@Nullable String instance, @Nullable String subject, String type) {}

    private final EventLog events;
    private final WebhookClaims claims;

    Bystanders(EventLog events, WebhookClaims claims) {
        this.events = events;
        this.claims = claims;
    }

    /** Takes claimed webhooks of one tenant, and returns those whose claims it has given up. */
    Set<UUID> moveOn(List<Webhook> claimed) {
        List<Webhook> choosy = claimed.stream().filter(webhook -> webhook.selection().siftsItsTenant()).toList();
        if (choosy.size() < FEWEST) {
            return Set.of();
        }
        // From the lower quartile, so that a few that are far behind do not spoil it for the rest.
        long from = choosy.stream().mapToLong(webhook -> webhook.cursor().oldestUnreadTx()).sorted()
                .toArray()[choosy.size() / 4];
        Page<Address> news = events.read(Selection.of(choosy.getFirst().tenantId(), null, null),
                new Cursor(Position.after(from - 1), List.of()), MOST_EVENTS, "instance, subject, type",
                (row, _) -> new Address(row.getString("instance"), row.getString("subject"), row.getString("type")));
        if (news.full()) {
            return Set.of();
        }
        return claims.moveOn(choosy.stream()
                .filter(webhook -> webhook.cursor().oldestUnreadTx() >= from && !wantsAny(webhook, news))
                .map(Webhook::id).toList(), news.next());
    }

    private static boolean wantsAny(Webhook webhook, Page<Address> news) {
        long unread = webhook.cursor().oldestUnreadTx();
        return news.entries().stream().filter(entry -> entry.position().tx() >= unread).map(EventLog.Entry::value)
                .anyMatch(event -> webhook.wants(event.instance(), event.subject(), event.type()));
    }
}
