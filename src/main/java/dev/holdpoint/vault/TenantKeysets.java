package dev.holdpoint.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The tenants' keysets in the database, wrapped by the master keyset. */
@Component
public class TenantKeysets {

    private static final String READ = "select data_keyset, fingerprint_keyset from tenant_keyset where tenant_id = ?";

    private record Wrapped(byte[] data, byte[] fingerprint) {}

    private record Unwrapped(Keyset data, Keyset fingerprint) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final MasterKeyset master;

    TenantKeysets(JdbcClient jdbc, TransactionTemplate transaction, MasterKeyset master) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.master = master;
    }

    public KeysetStatus status() {
        var wrapped = new TreeMap<Long, Long>();
        jdbc.sql("""
                select master_key_id, count(*)
                from (select master_key_id from tenant_keyset union all select master_key_id from master_proof) wrapped
                group by master_key_id""").query(row -> {
            wrapped.put(row.getLong(1), row.getLong(2));
        });
        Keyset keyset = master.current();
        return new KeysetStatus(keyset.primaryId(), keyset.ids(), wrapped);
    }

    /** Wraps every keyset with the primary master key, one short transaction each. Sealed values stay as they are. */
    public void rewrap() {
        Keyset keyset = master.current();
        jdbc.sql("select tenant_id from tenant_keyset where master_key_id <> ?").param(keyset.primaryId())
                .query((row, _) -> row.getObject(1, UUID.class)).list()
                .forEach(tenantId -> change(tenantId, UnaryOperator.identity()));
        master.renewProof(keyset);
    }

    void create(UUID tenantId) {
        store("insert into tenant_keyset (master_key_id, data_keyset, fingerprint_keyset, tenant_id) values (?, ?, ?, ?)",
                tenantId, new Unwrapped(Keyset.forSealing(), Keyset.forFingerprints()));
    }

    TenantKeys read(UUID tenantId) {
        Unwrapped keys = select(READ, tenantId)
                .orElseThrow(() -> new Vault.Unreadable("Tenant " + tenantId + " has no keys: it was deleted."));
        return new TenantKeys(keys.data().aead(), keys.fingerprint().mac());
    }

    void rotate(UUID tenantId) {
        change(tenantId, data -> {
            Keyset grown = data.withNewKey();
            return grown.withPrimary(grown.ids().getLast());
        });
    }

    void delete(UUID tenantId) {
        jdbc.sql("delete from tenant_keyset where tenant_id = ?").param(tenantId).update();
    }

    private void change(UUID tenantId, UnaryOperator<Keyset> data) {
        transaction.executeWithoutResult(_ -> select(READ + " for update", tenantId).ifPresent(keys -> store(
                "update tenant_keyset set master_key_id = ?, data_keyset = ?, fingerprint_keyset = ? where tenant_id = ?",
                tenantId, new Unwrapped(data.apply(keys.data()), keys.fingerprint()))));
    }

    private Optional<Unwrapped> select(String sql, UUID tenantId) {
        return jdbc.sql(sql).param(tenantId).query((row, _) -> new Wrapped(row.getBytes(1), row.getBytes(2))).optional()
                .map(wrapped -> unwrap(tenantId, wrapped));
    }

    private Unwrapped unwrap(UUID tenantId, Wrapped wrapped) {
        Keyset keyset = master.current();
        try {
            return new Unwrapped(keyset.unwrap(wrapped.data(), context("data", tenantId)),
                    keyset.unwrap(wrapped.fingerprint(), context("fingerprint", tenantId)));
        } catch (GeneralSecurityException _) {
            throw new Vault.Unreadable("This node's master keyset does not open the keys of tenant " + tenantId
                    + ". Give every node the same keyset file.");
        }
    }

    private void store(String sql, UUID tenantId, Unwrapped keys) {
        Keyset keyset = master.current();
        jdbc.sql(sql).params(keyset.primaryId(), keyset.wrap(keys.data(), context("data", tenantId)),
                keyset.wrap(keys.fingerprint(), context("fingerprint", tenantId)), tenantId).update();
    }

    private static byte[] context(String use, UUID tenantId) {
        return (use + " keyset of " + tenantId).getBytes(UTF_8);
    }
}
