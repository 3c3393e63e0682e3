package dev.holdpoint.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdpoint.vault.Vault;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The sealed part of a webhook: where it goes, and the keys that sign it as Standard Webhooks 1.0 describes. */
record Destination(URI url, byte[] key, @Nullable Replaced replaced) {

    /** The key before a rotation, which signs too until the receiver has had time to change over. */
    record Replaced(byte[] key, Instant until) {}

    private static final Duration CHANGE_OVER = Duration.ofDays(1);
    private static final String PURPOSE = "webhook";
    private static final String HMAC = "HmacSHA256";
    private static final SecureRandom RANDOM = new SecureRandom();

    static Destination at(URI url) {
        return new Destination(url, newKey(), null);
    }

    static Destination open(Vault vault, UUID tenantId, UUID webhookId, byte[] sealed) {
        return JsonMapper.shared().readValue(vault.open(tenantId, PURPOSE, webhookId, sealed), Destination.class);
    }

    byte[] seal(Vault vault, UUID tenantId, UUID webhookId) {
        return vault.seal(tenantId, PURPOSE, webhookId, JsonMapper.shared().writeValueAsBytes(this));
    }

    Destination rotated(Instant now) {
        return new Destination(url, newKey(), new Replaced(key, now.plus(CHANGE_OVER)));
    }

    String secret() {
        return "whsec_" + Base64.getEncoder().encodeToString(key);
    }

    /** The value of the {@code webhook-signature} header. */
    String signatures(String id, String timestamp, String body, Instant now) {
        byte[] signed = String.join(".", id, timestamp, body).getBytes(UTF_8);
        return replaced != null && now.isBefore(replaced.until())
                ? sign(key, signed) + " " + sign(replaced.key(), signed)
                : sign(key, signed);
    }

    private static String sign(byte[] key, byte[] content) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(content));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Signing failed", e);
        }
    }

    private static byte[] newKey() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return key;
    }

    @Override
    public String toString() {
        return "(destination)";
    }
}
