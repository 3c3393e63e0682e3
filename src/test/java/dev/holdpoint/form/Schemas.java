package dev.holdpoint.form;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Lets tests write JSON without escaping its quotes. */
final class Schemas {

    static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

    private Schemas() {}

    static JsonNode json(String text) {
        return JSON.readTree(text);
    }

    static Form form(String schema) {
        return Form.read(json(schema));
    }

    /** A form whose one field, "x", is required. */
    static Form formOf(String field) {
        return form("{type: 'object', required: ['x'], properties: {x: " + field + "}}");
    }

    static void assertSends(Form form, String values, String sent) {
        assertThat(form.check(json(values))).isInstanceOfSatisfying(Verdict.Valid.class,
                valid -> assertThat(valid.content()).hasToString(json(sent).toString()));
    }

    static List<FieldError> errors(Form form, String values) {
        Verdict verdict = form.check(json(values));
        assertThat(verdict).isInstanceOf(Verdict.Invalid.class);
        return ((Verdict.Invalid) verdict).errors();
    }
}
