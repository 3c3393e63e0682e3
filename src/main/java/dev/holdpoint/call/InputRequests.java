package dev.holdpoint.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.event.Changes;
import dev.holdpoint.event.Watch;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads and lists input requests, for every door. */
@Component
public class InputRequests {

    /** A page of requests, oldest first. */
    public record RequestPage(List<RequestView> requests, @Nullable String next) {}

    /** There is no page if it is still the one that the client has. */
    record Poll(String tag, @Nullable RequestPage page) {}

    private final CallReader reader;
    private final Listings listings;
    private final Changes changes;
    private final Clock clock;

    InputRequests(CallReader reader, Listings listings, Changes changes, Clock clock) {
        this.reader = reader;
        this.listings = listings;
        this.changes = changes;
        this.clock = clock;
    }

    public RequestView read(Access access, UUID requestId) {
        return view(find(access, requestId, false).call(), clock.instant());
    }

    /**
     * Waits while the page's tag is one that the client knows. Questions are opened only for a page that is sent.
     *
     * @param readmission runs before a page that was waited for is sent
     */
    Poll poll(Access access, RequestFilter filter, Paging paging, Set<String> knownTags, Duration wait,
            Runnable readmission) {
        access.requireAny(Scope.ANSWER);
        Deadline deadline = Deadline.after(wait);
        try (Watch watch = changes.ofInbox(access.tenantId(), access.instance(), access.subject(filter.subject()),
                access.conversation(filter.conversation()))) {
            for (boolean waited = false;; waited = true) {
                Instant now = clock.instant();
                Listings.Page page = listings.requests(filter.where(access, now), filter.isIndexed(), paging);
                String tag = tag(page, now);
                if (!knownTags.contains(tag)) {
                    if (waited) {
                        readmission.run();
                    }
                    return new Poll(tag, new RequestPage(
                            reader.open(page).map(call -> view(call, now)).toList(), page.next()));
                }
                Deadline lookAgain = deadline.atMost(untilNextExpiry(page, now));
                if (deadline.hasPassed() || !(watch.await(lookAgain.left()) || expiredFirst(lookAgain, deadline))) {
                    return new Poll(tag, null);
                }
            }
        }
    }

    /** The call with that request in it, if the caller may see and answer it. */
    CallReader.Held find(Access access, UUID requestId, boolean withParams) {
        access.requireAny(Scope.ANSWER, Scope.CALL);
        CallReader.Held held = reader.byRequest(access.tenantId(), requestId, withParams)
                .filter(found -> found.call().origin().isVisibleTo(access))
                .filter(found -> !access.caller().browser() || audienceOf(found).includes(access))
                .orElseThrow(() -> Problem.notFound("No such input request is within this key's reach."));
        audienceOf(held).require(access);
        return held;
    }

    private static Audience audienceOf(CallReader.Held held) {
        return requireNonNull(held.call().request()).audience();
    }

    private static RequestView view(Call call, Instant now) {
        Call current = call.asOf(now);
        return RequestView.of(current, requireNonNull(current.request()));
    }

    private static boolean expiredFirst(Deadline lookAgain, Deadline deadline) {
        return lookAgain.hasPassed() && !deadline.hasPassed();
    }

    private static Duration untilNextExpiry(Listings.Page page, Instant now) {
        return page.rows().stream().map(row -> row.shell().pending()).filter(Objects::nonNull)
                .map(pending -> Duration.between(now, pending.expiresAt()))
                .filter(Duration::isPositive)
                .min(Comparator.naturalOrder()).orElse(Duration.ofDays(1));
    }

    /** Covers all that can change in a listed request. Its questions cannot. */
    private static String tag(Listings.Page page, Instant now) {
        var state = new StringBuilder(String.valueOf(page.next()));
        for (CallRow row : page.rows()) {
            Call call = row.shell().asOf(now);
            InputRequest request = requireNonNull(call.request());
            state.append(request.id()).append(request.status()).append(request.note()).append(request.needsRerun())
                    .append(call.status());
        }
        return UUID.nameUUIDFromBytes(state.toString().getBytes(UTF_8)).toString();
    }
}
