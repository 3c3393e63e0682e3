package dev.holdpoint.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** A sealed value opens only for the tenant, purpose and row that it was sealed for. */
@Component
public class Vault {

    private static final byte FORMAT = 1;
    private static final UUID NO_ROW = new UUID(0, 0);

    /** The value was changed, belongs elsewhere, or its key is gone. */
    public static class Unreadable extends RuntimeException {

        Unreadable(String message) {
            super(message);
        }
    }

    private final TenantKeysets keysets;

    /** The expiry bounds how long another node seals with a rotated key, or remembers a destroyed one. */
    private final Cache<UUID, TenantKeys> cache = Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(1))
            .maximumSize(10_000).build();

    Vault(TenantKeysets keysets) {
        this.keysets = keysets;
    }

    public byte[] seal(UUID tenantId, String purpose, UUID row, byte[] plain) {
        CipherWarmUp.notice(plain);
        try {
            return keys(tenantId).data().encrypt(plain, context(tenantId, purpose, row));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Sealing failed", e);
        }
    }

    public byte[] open(UUID tenantId, String purpose, UUID row, byte[] sealed) {
        CipherWarmUp.notice(sealed);
        byte[] context = context(tenantId, purpose, row);
        try {
            return keys(tenantId).data().decrypt(sealed, context);
        } catch (GeneralSecurityException _) {
            // Another node may have rotated the key and sealed with the new one.
            try {
                return load(tenantId).data().decrypt(sealed, context);
            } catch (GeneralSecurityException _) {
                throw new Unreadable("The sealed " + purpose + " of row " + row + " does not open.");
            }
        }
    }

    /** A keyed hash. Its key is never rotated, so that equal data keeps an equal fingerprint. */
    public byte[] fingerprint(UUID tenantId, String purpose, byte[] data) {
        byte[] context = context(tenantId, purpose, NO_ROW);
        try {
            return keys(tenantId).fingerprint()
                    .computeMac(ByteBuffer.allocate(context.length + data.length).put(context).put(data).array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Fingerprinting failed", e);
        }
    }

    /** Call it in the transaction that creates the tenant. */
    public void createKeys(UUID tenantId) {
        keysets.create(tenantId);
    }

    public void destroyKeys(UUID tenantId) {
        keysets.delete(tenantId);
        cache.invalidate(tenantId);
    }

    /** New values are sealed with a new key. The earlier keys stay, to open what they sealed. */
    public void rotate(UUID tenantId) {
        keysets.rotate(tenantId);
        cache.invalidate(tenantId);
    }

    /** Loads outside the cache's lock: its holder could wait for a connection that the other callers hold. */
    private TenantKeys keys(UUID tenantId) {
        TenantKeys keys = cache.getIfPresent(tenantId);
        return keys == null ? load(tenantId) : keys;
    }

    private TenantKeys load(UUID tenantId) {
        TenantKeys keys = keysets.read(tenantId);
        cache.put(tenantId, keys);
        return keys;
    }

    private static byte[] context(UUID tenantId, String purpose, UUID row) {
        byte[] name = purpose.getBytes(UTF_8);
        return ByteBuffer.allocate(37 + name.length).put(FORMAT)
                .putLong(tenantId.getMostSignificantBits()).putLong(tenantId.getLeastSignificantBits())
                .putLong(row.getMostSignificantBits()).putLong(row.getLeastSignificantBits())
                .putInt(name.length).put(name).array();
    }
}
