package dev.holdpoint.endpoint.oauth;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an authorization server gave us, and all that is needed to renew or revoke it. No tokens: it has lapsed. */
public record Grant(Terms terms, OAuthClient client, @Nullable Tokens tokens) {

    private static final Duration MARGIN = Duration.ofSeconds(30);
    private static final Duration JUST_ASKED = Duration.ofMinutes(5);

    public record Tokens(String access, @Nullable String refresh, List<String> scopes, Instant issuedAt,
            @Nullable Instant expiresAt) {

        @Override
        public String toString() {
            return "Tokens";
        }
    }

    public Grant lapsed() {
        return new Grant(terms, client, null);
    }

    public boolean canRefresh() {
        return tokens != null && tokens.refresh() != null;
    }

    public boolean expiredAt(Instant now) {
        return tokens == null || (tokens.expiresAt() != null && !now.isBefore(tokens.expiresAt()));
    }

    /** A little before the end, so that a token does not expire on its way; a short-lived one not before half time. */
    public boolean dueAt(Instant now) {
        if (tokens == null || tokens.expiresAt() == null) {
            return tokens == null;
        }
        Duration half = Duration.between(tokens.issuedAt(), tokens.expiresAt()).dividedBy(2);
        return expiredAt(now.plus(half.compareTo(MARGIN) < 0 ? half : MARGIN));
    }

    public boolean wasJustIssuedAt(Instant now) {
        return tokens != null && now.isBefore(tokens.issuedAt().plus(MARGIN));
    }

    /** Whether asking for these terms would change nothing: the scopes were granted, or have only just been withheld. */
    public boolean exhausts(Terms wanted, Instant now) {
        if (tokens == null || !wanted.continues(terms)) {
            return false;
        }
        return tokens.scopes().containsAll(wanted.scopes())
                || (terms.scopes().containsAll(wanted.scopes()) && now.isBefore(tokens.issuedAt().plus(JUST_ASKED)));
    }
}
