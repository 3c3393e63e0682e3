package dev.holdpoint.protocol;

import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.deser.jackson.JsonNodeDeserializer;
import tools.jackson.databind.module.SimpleModule;

/** Jackson fails on a number like 1e99999999999 with an exception that is not its own, and that quotes the input. */
final class TreeReader extends JsonNodeDeserializer {

    static final JacksonModule MODULE = new SimpleModule(TreeReader.class.getName())
            .addDeserializer(JsonNode.class, new TreeReader());

    private TreeReader() {}

    @Override
    public JsonNode deserialize(JsonParser parser, DeserializationContext context) {
        try {
            return super.deserialize(parser, context);
        } catch (NumberFormatException _) {
            throw new InputCoercionException(parser, "An exponent is out of range", JsonToken.VALUE_NUMBER_FLOAT,
                    Number.class);
        }
    }
}
