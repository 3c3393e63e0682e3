package dev.holdpoint.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.endpoint.oauth.CodeFlow;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.token.Sha512DigestUtils;

/**
 * A browser that has proved its subject and gone to the authorization server.
 *
 * @param cookie what that browser, and no other, will bring to the callback
 */
record SignInAttempt(CodeFlow flow, String cookie, String actor, Instant expiresAt) {

    static final Duration LIFE = Duration.ofMinutes(15);

    static byte[] hash(String state) {
        return Sha512DigestUtils.sha(state);
    }

    boolean belongsTo(@Nullable String broughtCookie) {
        return broughtCookie != null && MessageDigest.isEqual(cookie.getBytes(UTF_8), broughtCookie.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "SignInAttempt";
    }
}
