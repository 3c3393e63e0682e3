package dev.holdpoint.call;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.vault.Vault;
import java.security.MessageDigest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** Keyed hashes of an idempotency key, scoped by instance and subject, and of the request that it came with. */
record Idempotency(byte[] key, byte[] fingerprint) {

    private static final ObjectWriter CANONICAL = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    static @Nullable Idempotency of(Vault vault, Access access, NewCall call) {
        String key = call.idempotencyKey();
        if (key == null) {
            return null;
        }
        ObjectNode params = call.params().objectNode().setAll(call.params());
        params.remove("_meta");
        var scope = Arrays.<@Nullable Object>asList(access.instance(), access.subject(call.subject()), key);
        var body = Arrays.<@Nullable Object>asList(call.endpoint(), call.method(), params,
                access.conversation(call.conversation()), call.reference(), call.inputTimeout().toSeconds());
        return new Idempotency(vault.fingerprint(access.tenantId(), "idempotency-key", Json.bytes(scope)),
                vault.fingerprint(access.tenantId(), "idempotency-body", CANONICAL.writeValueAsBytes(body)));
    }

    boolean isRepeatOf(@Nullable Idempotency first) {
        return first != null && MessageDigest.isEqual(fingerprint, first.fingerprint);
    }
}
