package dev.holdpoint.sso;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.Keys;
import dev.holdpoint.tenancy.TenancyChanged;
import dev.holdpoint.vault.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.json.JsonMapper;

/** The tenants' providers, sealed. They are read afresh for each token, so a change holds on every node at once. */
@Component
class Providers {

    private static final String PURPOSE = "identity provider";

    private final JdbcTemplate jdbc;
    private final Vault vault;
    private final Keys keys;
    private final JsonMapper json;
    private final ApplicationEventPublisher events;
    private final KeyedQuery<UUID, byte[]> stored;

    Providers(JdbcTemplate jdbc, Vault vault, Keys keys, JsonMapper json, ApplicationEventPublisher events) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.keys = keys;
        this.json = json;
        this.events = events;
        stored = new KeyedQuery<>(jdbc, Columns.<UUID>none().uuid("tenant_id", id -> id),
                "select sealed from identity_provider where tenant_id = k.tenant_id", (row, _) -> row.getBytes(1));
    }

    Optional<Provider> find(UUID tenantId) {
        return stored.find(tenantId).map(sealed -> open(tenantId, sealed));
    }

    /** Reads on the connection of the caller's transaction, if there is one. */
    boolean isCurrent(Provider provider) {
        return jdbc.queryForList("select sealed from identity_provider where tenant_id = ?", byte[].class,
                provider.tenantId()).stream().anyMatch(sealed -> open(provider.tenantId(), sealed).equals(provider));
    }

    /** Those who signed in under the earlier grants are signed out. */
    @Transactional
    Provider put(Caller caller, Function<UUID, Provider> withKeyId) {
        UUID tenantId = caller.tenantId();
        Provider provider = withKeyId.apply(keys.standIn(tenantId));
        jdbc.update("""
                insert into identity_provider (tenant_id, key_id, sealed) values (?, ?, ?)
                on conflict (tenant_id) do update set sealed = excluded.sealed""", tenantId, provider.keyId(),
                vault.seal(tenantId, PURPOSE, tenantId, json.writeValueAsBytes(provider)));
        events.publishEvent(new TenancyChanged(tenantId, null, "sso.changed", caller.actor(), Map.of()));
        return provider;
    }

    @Transactional
    void delete(Caller caller) {
        keys.deleteStandIn(caller.tenantId());
        events.publishEvent(new TenancyChanged(caller.tenantId(), null, "sso.deleted", caller.actor(), Map.of()));
    }

    private Provider open(UUID tenantId, byte[] sealed) {
        return json.readValue(vault.open(tenantId, PURPOSE, tenantId, sealed), Provider.class);
    }
}
