package dev.holdpoint.store;

import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** Arrays of ids and times as PostgreSQL's {@code array_recv} reads them. The driver would print each element. */
final class BinaryArrays {

    private static final long POSTGRES_EPOCH_SECOND = Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();
    private static final int HEADER_BYTES = 5 * Integer.BYTES;

    private BinaryArrays() {}

    static Array ofIds(Connection connection, @Nullable Object[] ids) throws SQLException {
        return new PgArray(connection.unwrap(BaseConnection.class), Oid.UUID_ARRAY, encode(Oid.UUID, 16, ids,
                (out, id) -> out.putLong(((UUID) id).getMostSignificantBits())
                        .putLong(((UUID) id).getLeastSignificantBits())));
    }

    static Array ofTimes(Connection connection, @Nullable Object[] times) throws SQLException {
        return new PgArray(connection.unwrap(BaseConnection.class), Oid.TIMESTAMPTZ_ARRAY,
                encode(Oid.TIMESTAMPTZ, 8, times, (out, time) -> out.putLong(micros((Instant) time))));
    }

    /** Rounded to the nearest, as the driver rounds a single time. */
    private static long micros(Instant time) {
        return (time.getEpochSecond() - POSTGRES_EPOCH_SECOND) * 1_000_000 + (time.getNano() + 500) / 1000;
    }

    /** One dimension, a flag for nulls, the elements' type, their number, the first index, and each with its length. */
    private static byte[] encode(int type, int width, @Nullable Object[] values, BiConsumer<ByteBuffer, Object> write) {
        int nulls = Collections.frequency(Arrays.asList(values), null);
        var out = ByteBuffer.allocate(HEADER_BYTES + values.length * Integer.BYTES + (values.length - nulls) * width)
                .putInt(1).putInt(nulls > 0 ? 1 : 0).putInt(type).putInt(values.length).putInt(1);
        for (Object value : values) {
            if (value == null) {
                out.putInt(-1);
            } else {
                write.accept(out.putInt(width), value);
            }
        }
        return out.array();
    }
}
