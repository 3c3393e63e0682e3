package dev.holdpoint.event;

import dev.holdpoint.vault.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of the webhook table. */
record Webhook(UUID id, UUID tenantId, @Nullable String instance, @Nullable String subject, List<String> types,
        byte[] sealed, boolean disabled, Instant createdAt, Cursor cursor) {

    static Webhook of(ResultSet row) throws SQLException {
        return new Webhook(row.getObject("id", UUID.class), row.getObject("tenant_id", UUID.class),
                row.getString("instance"), row.getString("subject"),
                List.of((String[]) row.getArray("types").getArray()), row.getBytes("destination"),
                row.getBoolean("disabled"), row.getTimestamp("created_at").toInstant(),
                Cursor.decode(row.getString("cursor")).orElseThrow());
    }

    Selection selection() {
        return new Selection(tenantId, instance, subject, null, null, types);
    }

    /** Whether its {@link #selection} has an event of its tenant. */
    boolean wants(@Nullable String ofInstance, @Nullable String ofSubject, String type) {
        return (instance == null || instance.equals(ofInstance)) && (subject == null || subject.equals(ofSubject))
                && selection().hasType(type);
    }

    Destination destination(Vault vault) {
        return Destination.open(vault, tenantId, id, sealed);
    }
}
