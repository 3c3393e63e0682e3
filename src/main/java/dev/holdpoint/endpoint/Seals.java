package dev.holdpoint.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.vault.Vault;
import java.net.URI;
import java.time.Duration;
import java.util.UUID;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** Seals this package's secrets, and keeps what every call opens. */
@Component
class Seals {

    private static final String URL = "endpoint.url";
    private static final String CREDENTIAL = "endpoint.credential";
    private static final ObjectWriter SORTED = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private final Vault vault;
    private final Cache<UUID, URI> urls = opened();
    private final Cache<StoredCredential.Version, Secret> secrets = opened();

    Seals(Vault vault) {
        this.vault = vault;
    }

    byte[] sealUrl(EndpointRef endpoint, URI url) {
        return vault.seal(endpoint.tenantId(), URL, endpoint.id(), url.toString().getBytes(UTF_8));
    }

    URI openUrl(EndpointRef endpoint, byte[] sealed) {
        return urls.get(endpoint.id(),
                id -> URI.create(new String(vault.open(endpoint.tenantId(), URL, id, sealed), UTF_8)));
    }

    byte[] seal(EndpointRef endpoint, UUID credentialId, Secret secret) {
        return seal(endpoint, CREDENTIAL, credentialId, secret);
    }

    Secret open(EndpointRef endpoint, StoredCredential credential) {
        return secrets.get(credential.key(), _ -> openUncached(endpoint, credential));
    }

    /** For use inside a transaction, where a version may yet be rolled back and its number used again. */
    Secret openUncached(EndpointRef endpoint, StoredCredential credential) {
        return open(endpoint, CREDENTIAL, credential.id(), credential.sealed(), Secret.class);
    }

    byte[] seal(EndpointRef endpoint, String purpose, UUID row, Object value) {
        return vault.seal(endpoint.tenantId(), purpose, row, Json.bytes(value));
    }

    <T> T open(EndpointRef endpoint, String purpose, UUID row, byte[] sealed, Class<T> type) {
        return Json.MAPPER.readValue(vault.open(endpoint.tenantId(), purpose, row, sealed), type);
    }

    /** The same for two values that differ only in the order of their properties. */
    byte[] fingerprint(EndpointRef endpoint, JsonNode value) {
        return vault.fingerprint(endpoint.tenantId(), "endpoint.fingerprint", SORTED.writeValueAsBytes(value));
    }

    private static <K, V> Cache<K, V> opened() {
        return Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofMinutes(5)).build();
    }
}
