package dev.holdpoint.protocol;

import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.UTF8JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/**
 * An object that is written several times in a row, as a result is counted, sealed and sent. It is encoded for the first
 * and copied for the others. The bytes are held weakly, so a call that waits keeps only the tree.
 */
@SuppressWarnings("serial")
final class EncodedOnce extends ObjectNode {

    /** The top level is held twice, which no memory budget counts. */
    static final int MAX_MEMBERS = 64;

    private final JsonNode plain;
    private volatile WeakReference<@Nullable List<Piece>> encoded = new WeakReference<>(null);

    EncodedOnce(ObjectNode plain) {
        super(Json.MAPPER.getNodeFactory(), membersOf(plain));
        this.plain = plain;
    }

    long length() {
        return pieces().stream().mapToLong(piece -> piece.asUnquotedUTF8().length).sum();
    }

    @Override
    public void serialize(JsonGenerator generator, SerializationContext context) {
        if (generator instanceof UTF8JsonGenerator && !context.isEnabled(JsonNodeFeature.WRITE_PROPERTIES_SORTED)) {
            List<Piece> pieces = pieces();
            generator.writeRawValue(pieces.getFirst());
            pieces.subList(1, pieces.size()).forEach(generator::writeRaw);
        } else {
            super.serialize(generator, context);
        }
    }

    /** The bytes stay in the pieces in which they were written, since joining them would take their room twice. */
    private List<Piece> pieces() {
        List<Piece> kept = encoded.get();
        if (kept != null) {
            return kept;
        }
        var pieces = new ArrayList<Piece>();
        Json.MAPPER.writeValue(new OutputStream() {
            @Override
            public void write(byte[] buffer, int offset, int length) {
                pieces.add(new Piece(Arrays.copyOfRange(buffer, offset, offset + length)));
            }

            @Override
            public void write(int one) {
                pieces.add(new Piece(new byte[]{(byte) one}));
            }
        }, plain);
        encoded = new WeakReference<>(pieces);
        return pieces;
    }

    private static Map<String, JsonNode> membersOf(ObjectNode object) {
        Map<String, JsonNode> members = LinkedHashMap.newLinkedHashMap(object.size());
        object.forEachEntry(members::put);
        return Collections.unmodifiableMap(members);
    }

    /** Jackson takes raw bytes only as the cached form of a string. A generator of UTF-8 reads no other. */
    private static final class Piece extends SerializedString {

        Piece(byte[] json) {
            super("");
            _unquotedUTF8Ref = json;
        }
    }
}
