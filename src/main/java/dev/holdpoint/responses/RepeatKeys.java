package dev.holdpoint.responses;

import dev.holdpoint.protocol.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.token.Sha512DigestUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/**
 * Idempotency keys for a response's tool calls. When a request is sent again, the model is asked again, and what it
 * asks for a second time must not run a second time.
 */
final class RepeatKeys {

    private static final ObjectWriter CANONICAL = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private final @Nullable String request;
    private final Map<String, Integer> uses = new HashMap<>();

    /** Equal input is a repeat if it has the same key, or carries approvals, which are given only once. */
    RepeatKeys(Creation creation, @Nullable String idempotencyKey) {
        request = idempotencyKey == null && creation.decisions().isEmpty()
                ? null
                : digest(Arrays.<@Nullable Object>asList(idempotencyKey, creation.previousId(), creation.input()));
    }

    /** Null if nothing tells a repeat of this request from a new one. */
    @Nullable
    String next(Intent intent, JsonNode arguments) {
        if (request == null) {
            return null;
        }
        String call = digest(List.of(intent.label(), intent.tool(), arguments));
        return "responses/" + request + "/" + call + "/" + uses.merge(call, 1, Integer::sum);
    }

    private static String digest(Object value) {
        return Sha512DigestUtils.shaHex(CANONICAL.writeValueAsBytes(value)).substring(0, 64);
    }
}
