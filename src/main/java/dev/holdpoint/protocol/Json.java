package dev.holdpoint.protocol;

import java.io.OutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON that passes through unchanged: big integers, every digit of a decimal, and any string. */
public final class Json {

    /** How deep a peer may nest. Well under what {@link #MAPPER} takes, so that we can wrap whatever we accepted. */
    public static final int MAX_PEER_DEPTH = 200;

    /** A tree takes up to 100 bytes for each token, so dense JSON within the size limit could fill a small heap. */
    public static final long MAX_PEER_TOKENS = Math.max(1 << 21, Runtime.getRuntime().maxMemory() / 256);

    public static final JsonMapper MAPPER = mapper(StreamReadConstraints.DEFAULT_MAX_DEPTH,
            StreamReadConstraints.DEFAULT_MAX_TOKEN_COUNT);

    public static final JsonMapper PEER = mapper(MAX_PEER_DEPTH, MAX_PEER_TOKENS);

    private Json() {}

    /** Has a mapper make its trees as these do. */
    public static JsonMapper.Builder forContent(JsonMapper.Builder mapper) {
        return mapper.addModule(TreeReader.MODULE)
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The message of the exception that this throws may quote the input: do not log it. */
    public static JsonNode parse(byte[] json) {
        return MAPPER.readTree(json);
    }

    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** An equal value, for one that will be written several times, and of which no part will be changed. */
    public static JsonNode encodedOnce(JsonNode value) {
        return value instanceof ObjectNode object && object.size() <= EncodedOnce.MAX_MEMBERS
                ? new EncodedOnce(object)
                : value;
    }

    /** The length of {@link #bytes}, without the room for them unless they are wanted again. */
    public static long length(Object value) {
        if (value instanceof EncodedOnce object) {
            return object.length();
        }
        var counter = new CountingOutputStream(OutputStream.nullOutputStream());
        MAPPER.writeValue(counter, value);
        return counter.getByteCount();
    }

    private static JsonMapper mapper(int depth, long tokens) {
        JsonFactory factory = JsonFactory.builder()
                // Whoever reads the bytes bounds their number, so a string needs no bound of its own.
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(depth).maxTokenCount(tokens).maxStringLength(Integer.MAX_VALUE).build())
                // Half a surrogate pair is legal JSON and survives only as an escape.
                .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build();
        return forContent(JsonMapper.builder(factory)).build();
    }
}
