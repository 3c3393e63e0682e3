package dev.holdpoint.operations;

import dev.holdpoint.tenancy.Tenants;
import dev.holdpoint.vault.KeysetStatus;
import dev.holdpoint.vault.TenantKeysets;
import java.util.UUID;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "keyset")
class KeysetEndpoint {

    private final TenantKeysets keysets;
    private final Tenants tenants;

    KeysetEndpoint(TenantKeysets keysets, Tenants tenants) {
        this.keysets = keysets;
        this.tenants = tenants;
    }

    @ReadOperation
    KeysetStatus status() {
        return keysets.status();
    }

    @WriteOperation
    KeysetStatus rewrap() {
        keysets.rewrap();
        return keysets.status();
    }

    @WriteOperation
    void rotateDataKey(@Selector UUID tenantId) {
        tenants.rotateDataKey(tenantId);
    }
}
