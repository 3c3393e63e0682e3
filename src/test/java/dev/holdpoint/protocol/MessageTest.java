package dev.holdpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.JsonNodeFactory;

class MessageTest {

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    @Property(seed = "3", tries = 300)
    void anyJsonPassesThroughUnchanged(@ForAll("json") JsonNode value) {
        byte[] sent = new Message.Success(NODES.numberNode(1), Json.object().set("value", value)).bytes();
        Message read = Message.readAll(sent).getFirst();

        assertThat(((Message.Success) read).result().get("value")).hasToString(value.toString());
        assertThat(read.bytes()).isEqualTo(sent);
    }

    @Property(seed = "4", tries = 300)
    void whatIsEncodedOnceIsWrittenAsItAlwaysWas(@ForAll("json") JsonNode value, @ForAll boolean large) {
        JsonNode plain = Json.object().put("z", "é\uD83D".repeat(large ? 10_000 : 1)).set("a", value);
        JsonNode once = Json.encodedOnce(plain);
        var sorted = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

        assertThat(Json.length(once)).isEqualTo(Json.bytes(plain).length);
        assertThat(Json.bytes(List.of(once, once))).isEqualTo(Json.bytes(List.of(plain, plain)));
        assertThat(Json.bytes(Json.object().set("in", once))).isEqualTo(Json.bytes(Json.object().set("in", plain)));
        assertThat(sorted.writeValueAsBytes(once)).isEqualTo(sorted.writeValueAsBytes(plain));
        assertThat(Json.MAPPER.<JsonNode>valueToTree(List.of(once))).isEqualTo(Json.MAPPER.valueToTree(List.of(plain)));
        assertThat(once).isEqualTo(plain).hasToString(plain.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"123456789012345678901234567890", "0.10", "5.0", "0.1234567890123456789012345", "1E+400",
            "\"\\uD83D\"", "\"\\u0000é\""})
    void keepsEveryDigitAndCharacter(String json) {
        assertThat(Json.bytes(Json.parse(json.getBytes(UTF_8)))).asString(UTF_8).isEqualTo(json);
    }

    @Test
    void tellsARequestFromAResponseByItsMethod() {
        assertThat(read("""
                \uFEFF[{"id":0,"method":"ping"}, {"id":0,"result":{}}, {"method":"m","params":null},
                 {"id":null,"error":{"code":-32000,"message":"no"}}]""")).hasExactlyElementsOfTypes(
                Message.Request.class, Message.Success.class, Message.Notification.class, Message.Failure.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>SECRET", "{\"SECRET\":1}", "[]", "{\"id\":1,\"result\":\"SECRET\"}",
            "{\"error\":\"SECRET\"}", "{\"id\":1,\"result\":{}} SECRET", "{\"id\":1,\"result\":{\"n\":1e9999999999}}"})
    void refusesWhatIsNoMessageWithoutQuotingIt(String text) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(MalformedMessage.class).hasMessageNotContaining("SECRET")
                .hasNoCause();
    }

    @Test
    void refusesBottomlessJson() {
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("200 levels");
    }

    @ParameterizedTest
    @CsvSource(ignoreLeadingAndTrailingWhitespace = false, value = {"us-west1,us-west1",
            "'Hello, 世界',=?base64?SGVsbG8sIOS4lueVjA==?=", " padded ,=?base64?IHBhZGRlZCA=?=",
            "'line1\nline2',=?base64?bGluZTEKbGluZTI=?=", "=?base64?literal?=,=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="})
    void encodesHeaderValuesAsTheSpecificationsExamplesDo(String text, String header) {
        assertThat(HeaderValues.encode(text)).isEqualTo(header);
        assertThat(HeaderValues.decode(header)).isEqualTo(text);
    }

    @Provide
    Arbitrary<JsonNode> json() {
        BigInteger huge = BigInteger.TEN.pow(40);
        Arbitrary<BigInteger> integers = Arbitraries.bigIntegers().between(huge.negate(), huge);
        Arbitrary<JsonNode> leaves = Arbitraries.oneOf(
                Arbitraries.strings().withCharRange('\0', '\uFFFF').ofMaxLength(20).map(NODES::stringNode),
                integers.map(NODES::numberNode),
                integers.flatMap(digits -> Arbitraries.integers().between(-50, 50)
                        .map(scale -> NODES.numberNode(new BigDecimal(digits, scale)))),
                Arbitraries.of(NODES.nullNode(), NODES.booleanNode(true), NODES.booleanNode(false)));
        return Arbitraries.recursive(() -> leaves, inner -> Arbitraries.oneOf(inner,
                inner.list().ofMaxSize(4).map(items -> NODES.arrayNode().addAll(items)),
                Arbitraries.maps(Arbitraries.strings().ofMaxLength(8), inner).ofMaxSize(4)
                        .map(fields -> Json.object().setAll(fields))),
                3);
    }

    private static List<Message> read(String text) {
        return Message.readAll(text.getBytes(UTF_8));
    }
}
