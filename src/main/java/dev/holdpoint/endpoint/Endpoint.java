package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A registered server. Its URL is fixed: another URL is another row. */
@Entity
class Endpoint {

    @Id
    private UUID id;
    private UUID tenantId;
    private String instance;
    private String name;
    private byte[] sealedUrl;
    private @Nullable String protocolVersion;
    @JdbcTypeCode(SqlTypes.JSON)
    private Map<String, String> toolProtocolVersions = Map.of();
    @Enumerated(EnumType.STRING)
    private Rerun rerun = Rerun.CONFIRM;
    private String[] enabled = {};
    private int timeoutSeconds;
    private Instant createdAt;
    private Instant updatedAt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    Endpoint() {}

    Endpoint(EndpointRef ref, byte[] sealedUrl, Instant now) {
        this.id = ref.id();
        this.tenantId = ref.tenantId();
        this.instance = ref.instance();
        this.name = ref.name();
        this.sealedUrl = sealedUrl;
        this.createdAt = now;
        this.updatedAt = now;
    }

    void configure(EndpointSettings settings, Instant now) {
        protocolVersion = settings.pin();
        toolProtocolVersions = settings.toolPins();
        rerun = requireNonNullElse(settings.rerun(), Rerun.CONFIRM);
        enabled = settings.enabled().toArray(String[]::new);
        timeoutSeconds = settings.timeout();
        updatedAt = now;
    }

    EndpointRef ref() {
        return new EndpointRef(tenantId, instance, name, id);
    }

    URI url(Seals seals) {
        return seals.openUrl(ref(), sealedUrl);
    }

    EndpointView view(Seals seals, boolean withUrl) {
        URI url = url(seals);
        return new EndpointView(id, name, withUrl ? ServerUrl.shown(url) : null, ServerUrl.host(url),
                requireNonNullElse(protocolVersion, EndpointSettings.AUTO), toolProtocolVersions, rerun,
                List.of(enabled),
                timeoutSeconds, createdAt, updatedAt);
    }
}
