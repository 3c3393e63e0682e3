package dev.holdpoint.endpoint;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One version of a credential's row. A null subject is the shared credential. */
record StoredCredential(UUID id, @Nullable String subject, int version, byte[] sealed) {

    /** Names one sealed value for good. */
    record Version(UUID id, int version) {}

    Version key() {
        return new Version(id, version);
    }

    static StoredCredential read(ResultSet row) throws SQLException {
        return new StoredCredential(row.getObject("credential_id", UUID.class), row.getString("subject"),
                row.getInt("version"), row.getBytes("sealed"));
    }
}
