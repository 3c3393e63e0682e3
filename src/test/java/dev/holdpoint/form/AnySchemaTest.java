package dev.holdpoint.form;

import static dev.holdpoint.form.Schemas.JSON;
import static dev.holdpoint.form.Schemas.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.statistics.Statistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keywords with values of every kind, most of them wrong. */
class AnySchemaTest {

    private static final List<String> KEYWORDS = List.of("type", "enum", "enumNames", "const", "oneOf", "anyOf",
            "allOf", "items", "$ref", "default", "title", "format", "pattern", "minimum", "exclusiveMaximum",
            "multipleOf", "minLength", "maxItems", "properties", "not", "writeOnly");
    private static final List<String> SCALARS = List.of("null", "true", "false", "0", "2", "-1", "2.0", "0.5",
            "1e999999999", "1e-999999999", "99999999999999999999", "''", "'a'", "'string'", "'integer'", "'number'",
            "'array'", "'boolean'", "'null'", "'email'", "'date'", "'#'", "'#/properties/x'", "'#/%zz'", "'(a'");

    @Property(seed = "1", tries = 2000)
    void isMalformedOrGivesAStableVerdict(@ForAll("schemas") JsonNode field, @ForAll("values") JsonNode value) {
        ObjectNode schema = JSON.createObjectNode();
        schema.putObject("properties").set("x", field);
        String outcome = outcome(schema, JSON.createObjectNode().set("x", value));

        Statistics.collect(outcome);
        Statistics.coverage(seen -> List.of("malformed", "valid", "invalid")
                .forEach(each -> seen.check(each).percentage(share -> share > 2)));
    }

    private static String outcome(JsonNode schema, JsonNode values) {
        Form form;
        try {
            form = Form.read(schema);
        } catch (MalformedSchema e) {
            assertThat(e).hasMessageContaining("\"x\"");
            return "malformed";
        }
        assertThat(json(JSON.writeValueAsString(form.fields()))).hasSameSizeAs(form.fields());
        if (form.check(values) instanceof Verdict.Valid valid) {
            assertThat(valid.content()).noneMatch(JsonNode::isNull);
            assertThat(form.check(valid.content())).isEqualTo(valid);
            return "valid";
        }
        return "invalid";
    }

    @Property(seed = "1", tries = 2000)
    void noPatternBreaksTheCheck(@ForAll @StringLength(max = 14) @Chars({'^', '(', ')', '?', '=', '!', '[', ']', '{',
            '}', '\\', '9', ',', '|', '*', 'u', 's', 'p', '-', '<', ':'}) String pattern) {
        ObjectNode schema = JSON.createObjectNode();
        schema.putObject("properties").putObject("x").put("pattern", pattern);

        assertThat(outcome(schema, json("{x: 'us9'}"))).isNotEqualTo("malformed");
    }

    @Provide
    Arbitrary<JsonNode> schemas() {
        return objects(values());
    }

    @Provide
    Arbitrary<JsonNode> values() {
        Arbitrary<JsonNode> scalars = Arbitraries.of(SCALARS).map(Schemas::json);
        return Arbitraries.recursive(() -> scalars, inner -> Arbitraries.oneOf(List.of(scalars, objects(inner),
                inner.list().ofMaxSize(3).<JsonNode>map(items -> JSON.createArrayNode().addAll(items)))), 3);
    }

    private static Arbitrary<JsonNode> objects(Arbitrary<JsonNode> values) {
        return Arbitraries.maps(Arbitraries.of(KEYWORDS), values).ofMaxSize(4)
                .map(members -> JSON.createObjectNode().setAll(members));
    }
}
