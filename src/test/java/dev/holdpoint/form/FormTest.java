package dev.holdpoint.form;

import static dev.holdpoint.form.Schemas.JSON;
import static dev.holdpoint.form.Schemas.assertSends;
import static dev.holdpoint.form.Schemas.errors;
import static dev.holdpoint.form.Schemas.form;
import static dev.holdpoint.form.Schemas.formOf;
import static dev.holdpoint.form.Schemas.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`',
            textBlock = """
                    {type: 'string', minLength: 2, maxLength: 2}                       | string      | '😀é'       | '😀é'      | '😀'
                    {type: 'string'}                                                   | string      | ' a '       | ' a '      | 7
                    {}                                                                 | string      | 'a'         | 'a'        | true
                    {type: ['null', 'string']}                                         | string      | 'a'         | 'a'        | null
                    {anyOf: [{type: 'string', maxLength: 1}, {type: 'null'}]}          | string      | 'a'         | 'a'        | 'ab'
                    {anyOf: [{not: {}}, {type: 'boolean'}]}                            | boolean     | false       | false      | 'false'
                    {anyOf: [{type: 'number'}, {type: 'string'}, {type: 'null'}]}      | number      | 0.1         | 0.1        | []
                    {type: 'string', format: 'email'}                                  | string      | 'zoë@x.de\\n' | 'zoë@x.de' | 'a@b..c'
                    {type: 'string', format: 'uri'}                                    | string      | 'urn:a:b'   | 'urn:a:b'  | 'example.com'
                    {type: 'string', format: 'date'}                                   | string      | '2028-02-29' | '2028-02-29' | '2027-02-29'
                    {type: 'string', format: 'date-time'}      | string | '2027-03-01T09:00:00+01:00' | '2027-03-01T09:00:00+01:00' | '2027-03-01T09:00Z'
                    {type: 'string', format: 'colour'}                                 | string      | 'any'       | 'any'      | 1
                    {type: 'integer', exclusiveMinimum: 0}                             | integer     | 5.0         | 5          | 0
                    {type: 'integer'}                                                  | integer     | 1e2         | 100        | 2.5
                    {type: 'integer', maximum: 9007199254740993}       | integer | 9007199254740993 | 9007199254740993 | 9007199254740994
                    {type: 'integer'}                                                  | integer     | -3          | -3         | 1e999999999
                    {type: 'number', minimum: 0.5}                                     | number      | 0.5         | 0.5        | 0.49
                    {type: 'number', exclusiveMaximum: 1}                              | number      | 0.99        | 0.99       | 1
                    {type: 'number', multipleOf: 0.01}                                 | number      | 19.99       | 19.99      | 19.999
                    {type: 'number', multipleOf: 1e-999999999}                         | number      | 3           | 3          | 1e-999999999
                    {type: 'string', enum: ['s', 'm'], enumNames: ['Small', 'Medium']} | select      | 's'         | 's'        | 'Small'
                    {oneOf: [{const: 'a', title: 'A'}, {const: 'b', title: 'B'}]}      | select      | 'b'         | 'b'        | 'B'
                    {anyOf: [{enum: ['a']}, {enum: ['b', null]}, {type: 'null'}]}      | select      | 'b'         | 'b'        | 'c'
                    {type: 'integer', enum: [1, 2]}                                    | select      | 2.0         | 2          | '2'
                    {type: 'boolean', const: true}                                     | select      | true        | true       | false
                    {type: 'array', items: {enum: ['a', 'b']}, minItems: 1}            | multiselect | ['b', 'a']  | ['b', 'a'] | []
                    {type: 'array', items: {enum: ['a', 'b']}, maxItems: 1}            | multiselect | []          | []         | ['a', 'b']
                    {type: 'array', items: {anyOf: [{const: 'a', title: 'A'}]}}        | multiselect | ['a']       | ['a']      | ['a', 'a']
                    {type: 'array', items: {type: 'string', enum: ['a']}}              | multiselect | ['a']       | ['a']      | ['z']
                    {type: 'array', items: {type: 'string'}}                           | multiselect | ['q', 'q']  | ['q', 'q'] | [1]
                    """)
    void readsAndChecks(String schema, String type, String given, String sent, String refused) {
        Form form = formOf(schema);

        assertThat(form.fields()).singleElement().extracting(field -> field.type().id()).isEqualTo(type);
        assertSends(form, "{x: " + given + "}", "{x: " + sent + "}");
        assertThat(errors(form, "{x: " + refused + "}")).extracting(FieldError::field).containsExactly("x");
    }

    @Test
    void showsFieldsInOneShape() {
        Form form = form("""
                {type: 'object', required: ['size'], $defs: {Size: {title: 'T', enum: [1, 2], enumNames: ['One']}},
                 properties: {size: {allOf: [{$ref: '#/$defs/Size'}], title: 'Size', default: 2},
                              apiKey: {type: 'string', description: 'Yours', maxLength: 9, default: null},
                              tip: {anyOf: [{type: 'number', minimum: 0.5}, {type: 'null'}]}}}""");

        assertThat(json(JSON.writeValueAsString(form.fields()))).isEqualTo(json("""
                [{name: 'size', type: 'select', title: 'Size', required: true, default: 2,
                  options: [{value: 1, title: 'One'}, {value: 2, title: '2'}]},
                 {name: 'apiKey', type: 'string', title: 'apiKey', required: false, description: 'Yours', maxLength: 9,
                  sensitive: true},
                 {name: 'tip', type: 'number', title: 'tip', required: false, minimum: 0.5}]"""));
    }

    @Test
    void fillsInDefaultsAndLeavesOutNulls() {
        Form form = form("""
                {properties: {a: {type: 'integer', default: 2.0}, b: {type: ['string', 'null'], default: null},
                              c: {type: 'boolean', default: true}}, required: ['a']}""");

        assertSends(form, "{b: null, c: false}", "{a: 2, c: false}");
    }

    @Test
    void doesNotSendADefaultThatBreaksItsOwnRules() {
        Form form = form("{properties: {a: {format: 'email', default: ''}, b: {pattern: '^x', default: 'y'}}}");

        assertSends(form, "{}", "{}");
    }

    @Test
    void aConfirmationTakesNothing() {
        Form form = form("{type: 'object', properties: {}}");

        assertThat(form.check(null)).isEqualTo(new Verdict.Valid(JSON.createObjectNode()));
        assertThat(errors(form, "{surplus: 1}")).extracting(FieldError::field).containsExactly("surplus");
        assertThat(errors(form, "'yes'")).extracting(FieldError::field).containsExactly("values");
    }

    @Test
    void reportsEveryFaultAtOnceAndNoValue() {
        Form form = form("""
                {properties: {a: {format: 'date'}, b: {pattern: '^x'}, c: {enum: ['x']}, d: {type: 'number'}, e: {}},
                 required: ['e']}""");

        var errors = errors(form, "{a: 'MARKER', b: 'MARKER', c: 'MARKER', d: 'MARKER', f: 'MARKER'}");

        assertThat(errors).extracting(FieldError::field).containsExactly("a", "b", "c", "d", "e", "f");
        assertThat(errors.toString()).doesNotContain("MARKER");
    }

    @Test
    void leavesOutAnOptionalFieldThatCannotBeShown() {
        assertThat(form("{properties: {nested: {type: 'object'}, flat: {}}}").fields()).extracting(Field::name)
                .containsExactly("flat");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'confirm?'                                                             | not described by a schema object
            {type: 'string'}                                                       | not a schema of type
            {properties: []}                                                       | not a schema of type
            {properties: {}, required: ['x']}                                      | do not describe
            {properties: {x: 5}}                                                   | "x" is not described
            {properties: {x: {$ref: 'https://example.invalid/x'}}}                 | never fetched
            {properties: {x: {$ref: '#/$defs/Gone'}}}                              | points at nothing
            {properties: {x: {$ref: '#anchor'}}}                                   | points at nothing
            {properties: {x: {$ref: '#/properties/x'}}}                            | refers to itself
            {properties: {x: {type: 'object'}}, required: ['x']}                   | "x" is required, but
            {properties: {x: {enum: []}}, required: ['x']}                         | "x" is required, but
            {properties: {x: {type: 'array', items: {$ref: '#/properties/x'}}}, required: ['x']} | "x" is required, but
            """)
    void namesWhatIsMalformed(String schema, String cause) {
        assertThatThrownBy(() -> form(schema)).isInstanceOf(MalformedSchema.class).hasMessageContaining(cause);
    }

    @Test
    void referencesCannotMultiplyASchema() {
        String fields = IntStream.range(0, 1000).mapToObj(i -> "f" + i + ": {$ref: '#/$defs/Big'}")
                .collect(Collectors.joining(","));
        String schema = "{properties: {" + fields + "}, $defs: {Big: %s}}";

        assertThatThrownBy(() -> form(schema.formatted("{enum: [" + "1,".repeat(999) + "1]}")))
                .hasMessageContaining("more than 50000 options");
        assertThatThrownBy(() -> form(schema.formatted("{description: '" + "x".repeat(10_000) + "'}")))
                .hasMessageContaining("characters of text");
    }
}
