package dev.holdpoint.endpoint;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.holdpoint.connector.Connector;
import dev.holdpoint.connector.ServerNotified;
import dev.holdpoint.connector.Target;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.store.Ids;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Each server's tools, cached for each credential unless the server says that its list is public. */
@Component
public class Catalogue {

    private static final Duration MISS_INTERVAL = Duration.ofSeconds(1);
    private static final long MAX_WEIGHT = Math.min(Runtime.getRuntime().maxMemory() / 16, 1 << 30);

    /** Null headers stand for everyone. Forgetting an endpoint moves it to a new edition. */
    private record Key(UUID edition, @Nullable Revision pin, Set<String> enabled,
            @Nullable Map<String, String> headers) {

        Key forEveryone() {
            return new Key(edition, pin, enabled, null);
        }
    }

    private final Connector connector;
    private final Clock clock;
    private final SingleFlight<Key, Fetched<ToolList>> fetches = new SingleFlight<>();
    private final Cache<UUID, UUID> editions = Caffeine.newBuilder().maximumSize(100_000).build();
    private final Cache<Key, ToolList> lists = Caffeine.newBuilder().scheduler(Scheduler.systemScheduler())
            .expireAfter(Expiry.writing((Key _, ToolList list) -> Duration.between(list.fetchedAt(), list.staleAt())))
            // The heaviest list still fits, or it would be read again for every call.
            .maximumWeight(MAX_WEIGHT).weigher((Key _, ToolList list) -> (int) Math.min(list.weight(), MAX_WEIGHT / 2))
            .build();

    Catalogue(Connector connector, Clock clock) {
        this.connector = connector;
        this.clock = clock;
    }

    /** A tool that is not in the cached list may be new, so the list is read again, at most once a second. */
    public Lookup find(Target target, String tool) {
        Predicate<ToolList> serves = list -> list.knows(tool)
                || clock.instant().isBefore(list.fetchedAt().plus(MISS_INTERVAL));
        return switch (list(target, serves)) {
            case Fetched.Got<ToolList>(var list) -> list.find(tool);
            case Fetched.Missed<ToolList>(var outcome) -> new Lookup.Unavailable(outcome);
        };
    }

    /** Also disowns a listing that is on its way, which may be from before the change. */
    public void forget(UUID endpointId) {
        editions.invalidate(endpointId);
    }

    /** Asks the server, unless a fresh list is at hand that {@code serves}. */
    Fetched<ToolList> list(Target target, Predicate<ToolList> serves) {
        Key key = keyOf(target);
        ToolList cached = fresh(key);
        return cached != null && serves.test(cached)
                ? new Fetched.Got<>(cached)
                : fetches.run(key, () -> fetch(target, key));
    }

    /** Whether a listing has been on its way for that long, which {@link #list} would then join. */
    boolean isOverdue(Target target, Duration patience) {
        Key key = keyOf(target);
        return fetches.hasOutlasted(key, patience) && fresh(key) == null;
    }

    @EventListener
    void on(ServerNotified notification) {
        if (notification.method().equals("notifications/tools/list_changed")) {
            forget(notification.endpointId());
        }
    }

    private Key keyOf(Target target) {
        return new Key(editions.get(target.endpointId(), _ -> Ids.next()), target.pin(), target.enabled(),
                target.headers());
    }

    private @Nullable ToolList fresh(Key key) {
        ToolList list = lists.getIfPresent(key);
        if (list != null && clock.instant().isBefore(list.staleAt())) {
            return list;
        }
        return key.headers() == null ? null : fresh(key.forEveryone());
    }

    private Fetched<ToolList> fetch(Target target, Key key) {
        Fetched<ToolList> fetched = ToolPages.read(connector, target, clock);
        if (fetched instanceof Fetched.Got<ToolList>(var list)) {
            lists.put(list.isPublic() ? key.forEveryone() : key, list);
            lists.invalidate(list.isPublic() ? key : key.forEveryone());
        }
        return fetched;
    }
}
