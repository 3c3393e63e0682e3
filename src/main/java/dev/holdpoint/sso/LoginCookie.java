package dev.holdpoint.sso;

import dev.holdpoint.api.PrivateCookie;
import dev.holdpoint.tenancy.PublicUrl;
import dev.holdpoint.tenancy.Secret;
import dev.holdpoint.vault.Vault;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** A sign-in that is under way. The browser carries it, sealed, so any node can finish it and no row is written. */
@Component
class LoginCookie {

    private static final String PURPOSE = "console login";
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    record Attempt(String state, String nonce, String verifier, Instant expiresAt) {}

    private final Vault vault;
    private final JsonMapper json;
    private final PrivateCookie cookie;
    private final Clock clock;

    LoginCookie(Vault vault, JsonMapper json, PublicUrl publicUrl, Clock clock) {
        this.vault = vault;
        this.json = json;
        this.cookie = new PrivateCookie("holdpoint_login", publicUrl.isSecure());
        this.clock = clock;
    }

    Attempt begin(UUID tenantId, HttpServletResponse response) {
        var attempt = new Attempt(random(), random(), random(), clock.instant().plus(LIFETIME));
        byte[] sealed = vault.seal(tenantId, PURPOSE, tenantId, json.writeValueAsBytes(attempt));
        cookie.write(response, Base64.getUrlEncoder().withoutPadding().encodeToString(sealed), LIFETIME);
        return attempt;
    }

    Optional<Attempt> take(UUID tenantId, HttpServletRequest request, HttpServletResponse response) {
        cookie.clear(response);
        try {
            return cookie.read(request).map(Base64.getUrlDecoder()::decode)
                    .map(sealed -> json.readValue(vault.open(tenantId, PURPOSE, tenantId, sealed), Attempt.class))
                    .filter(attempt -> attempt.expiresAt().isAfter(clock.instant()));
        } catch (Vault.Unreadable | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static String random() {
        return Secret.generate("").text();
    }
}
