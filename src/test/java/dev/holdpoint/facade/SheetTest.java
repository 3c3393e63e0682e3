package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.call.Question;
import dev.holdpoint.form.Form;
import dev.holdpoint.form.Verdict;
import dev.holdpoint.protocol.Revision;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Schemas that a client's revision cannot read are written anew, and their values turned back. */
class SheetTest {

    private static final Question.Form RICH = form(
            """
                    {'type':'object','required':['size','name'],'properties':{
                      'size':{'type':'string','oneOf':[{'const':'s','title':'Small'},{'const':'l','title':'Large'}]},
                      'extras':{'type':'array','title':'Extras','items':{'type':'string','enum':['ham','egg']},'default':['egg']},
                      'name':{'type':'string','default':'Ada'}}}""");
    private static final Question.Form GENERATED = form("""
            {'type':'object','$defs':{'Level':{'type':'integer','enum':[1,2]}},'required':['level'],'properties':{
              'level':{'$ref':'#/$defs/Level'},
              'note':{'anyOf':[{'type':'string'},{'type':'null'}],'default':null},
              'tags':{'type':'array','items':{'type':'string'}}}}""");

    @Test
    void whatARevisionCanReadPassesUnchanged() {
        assertThat(Sheet.of(List.of(RICH), Revision.V2025_11_25).schema()).isSameAs(RICH.schema());
    }

    @Test
    void aRichSchemaIsLoweredForAnOlderRevision() {
        Sheet sheet = Sheet.of(List.of(RICH), Revision.V2025_06_18);

        JsonNode schema = sheet.schema();

        assertThat(schema.at("/properties/size/enumNames").toString()).isEqualTo("[\"Small\",\"Large\"]");
        assertThat(schema.at("/properties/extras[2]"))
                .isEqualTo(json("{'type':'boolean','title':'Extras: egg','default':true}"));
        assertThat(schema.at("/properties/name").has("default")).isFalse();
        assertThat(schema.path("required").toString()).isEqualTo("[\"size\"]");
        assertThat(answered(sheet, RICH, "{'size':'l','extras[1]':true,'extras[2]':false}"))
                .isEqualTo(json("{'size':'l','extras':['ham'],'name':'Ada'}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_06_18", "V2026_07_28"})
    void aGeneratedSchemaIsPutIntoTheSpecificationsShapes(Revision revision) {
        Sheet sheet = Sheet.of(List.of(GENERATED), revision);

        assertThat(sheet.schema().toString()).doesNotContain("$ref", "null", "array");
        assertThat(answered(sheet, GENERATED, "{'level':'2','tags':'a, b'}").toString())
                .isEqualTo("{\"level\":2,\"tags\":[\"a\",\"b\"]}");
    }

    @ParameterizedTest
    @EnumSource
    void whatIsWrittenAnewNeedsNoRewriting(Revision revision) {
        Question.Form rewritten = form(Sheet.of(List.of(RICH, GENERATED), revision).schema().toString());

        assertThat(Sheet.of(List.of(rewritten), revision).isVerbatim()).isTrue();
    }

    private static JsonNode answered(Sheet sheet, Question.Form form, String content) {
        return ((Verdict.Valid) Form.read(form.schema()).check(sheet.valuesOf(form, json(content)))).content();
    }

    private static Question.Form form(String schema) {
        return new Question.Form("key", "Well?", json(schema), Form.read(json(schema)).fields());
    }
}
