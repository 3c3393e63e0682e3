package dev.holdpoint.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The master keyset as this node knows it. It follows the file, so a rotation needs no restart. */
@Component
class MasterKeyset {

    private static final Logger log = LoggerFactory.getLogger(MasterKeyset.class);
    private static final byte[] PROOF = "master proof".getBytes(UTF_8);

    private final KeysetFile file;
    private final JdbcClient jdbc;
    private volatile Keyset known;

    MasterKeyset(VaultSettings settings, JdbcClient jdbc) {
        this.file = settings.file();
        this.jdbc = jdbc;
        Keyset keyset = file.read();
        jdbc.sql("insert into master_proof (master_key_id, proof) values (?, ?) on conflict do nothing")
                .params(keyset.primaryId(), keyset.wrap(Keyset.forSealing(), PROOF)).update();
        this.known = proven(keyset);
    }

    /** A file that is half written, missing or another database's does not replace the keys that work. */
    Keyset current() {
        Keyset keys = known;
        try {
            Keyset onDisk = file.read();
            if (!onDisk.ids().equals(keys.ids()) || onDisk.primaryId() != keys.primaryId()) {
                keys = proven(onDisk);
                known = keys;
            }
        } catch (KeysetRefused refused) {
            log.warn("Going on with the master keyset in memory. {}", refused.getMessage());
        }
        return keys;
    }

    void renewProof(Keyset keyset) {
        jdbc.sql("update master_proof set master_key_id = ?, proof = ?")
                .params(keyset.primaryId(), keyset.wrap(Keyset.forSealing(), PROOF)).update();
    }

    private Keyset proven(Keyset keyset) {
        var needed = jdbc.sql("select master_key_id from master_proof union select master_key_id from tenant_keyset")
                .query((row, _) -> row.getLong(1)).list();
        try {
            keyset.unwrap(jdbc.sql("select proof from master_proof").query(byte[].class).single(), PROOF);
        } catch (GeneralSecurityException _) {
            throw mismatch(needed);
        }
        if (!keyset.ids().containsAll(needed)) {
            throw mismatch(needed);
        }
        return keyset;
    }

    private KeysetRefused mismatch(List<Long> needed) {
        return new KeysetRefused("The master keyset " + file.path() + " does not open this database, which needs keys "
                + needed + ". Set HOLDPOINT_KEYSET_FILE to the keyset that the database was last used with.");
    }
}
