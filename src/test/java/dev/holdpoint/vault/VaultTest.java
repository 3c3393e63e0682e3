package dev.holdpoint.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.holdpoint.testing.TestNode;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class VaultTest {

    private static final byte[] PLAIN = "the held arguments".getBytes(UTF_8);

    private final TestNode node = TestNode.shared();
    private final Vault vault = node.bean(Vault.class);
    private final UUID tenant = node.newTenant().id();
    private final UUID row = UUID.randomUUID();
    private final byte[] sealed = vault.seal(tenant, "arguments", row, PLAIN);

    @Test
    void aValueOpensOnlyWhereItWasSealed() {
        assertThat(vault.open(tenant, "arguments", row, sealed)).isEqualTo(PLAIN);
        assertUnreadable(node.newTenant().id(), "arguments", row, sealed);
        assertUnreadable(tenant, "result", row, sealed);
        assertUnreadable(tenant, "arguments", UUID.randomUUID(), sealed);
    }

    @Test
    void aChangedValueDoesNotOpen() {
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;
            assertUnreadable(tenant, "arguments", row, changed);
        }
    }

    @Test
    void aRotationKeepsOldValuesAndFingerprints() {
        byte[] fingerprint = vault.fingerprint(tenant, "idempotency", PLAIN);
        var otherNode = new Vault(node.bean(TenantKeysets.class));
        otherNode.open(tenant, "arguments", row, sealed);

        vault.rotate(tenant);
        byte[] newer = vault.seal(tenant, "arguments", row, PLAIN);

        // Tink begins a ciphertext with a version byte and the key's id.
        assertThat(Arrays.copyOf(newer, 5)).isNotEqualTo(Arrays.copyOf(sealed, 5));
        assertThat(otherNode.open(tenant, "arguments", row, newer)).isEqualTo(PLAIN);
        assertThat(vault.open(tenant, "arguments", row, sealed)).isEqualTo(PLAIN);
        assertThat(vault.fingerprint(tenant, "idempotency", PLAIN)).isEqualTo(fingerprint)
                .isNotEqualTo(vault.fingerprint(tenant, "other", PLAIN))
                .isNotEqualTo(vault.fingerprint(node.newTenant().id(), "idempotency", PLAIN));
    }

    @Test
    void deletingATenantDestroysItsKey() {
        node.operator().delete("/v1/tenants/" + tenant).expect(204);

        assertUnreadable(tenant, "arguments", row, sealed);
    }

    private void assertUnreadable(UUID tenantId, String purpose, UUID rowId, byte[] value) {
        assertThatExceptionOfType(Vault.Unreadable.class).isThrownBy(() -> vault.open(tenantId, purpose, rowId, value));
    }
}
