package dev.holdpoint.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {

    private final JsonNode api = TestNode.shared().client().get("/v3/api-docs").expect(200).json();
    private final List<JsonNode> operations = api.get("paths").valueStream().flatMap(JsonNode::valueStream).toList();

    @Test
    void everyOperationIsNamedAndSaysWhatComesBack() {
        assertThat(operations).hasSizeGreaterThan(50).allSatisfy(operation -> {
            assertThat(operation.has("summary")).isTrue();
            assertThat(operation.get("operationId").asString()).as("a name that no other has").doesNotContain("_");
            assertThat(operation.get("responses").properties()).allSatisfy(response -> assertThat(
                    response.getValue().path("content").isEmpty()).as("%s has no body", response.getKey())
                    .isEqualTo(List.of("204", "304").contains(response.getKey())));
        });
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        List<String> mapped = api.findValues("mapping").stream().flatMap(JsonNode::valueStream).map(JsonNode::asString)
                .toList();

        assertThat(List.of(api.findValuesAsString("$ref"), mapped)).allSatisfy(references -> assertThat(references)
                .isNotEmpty().allMatch(reference -> api.at(reference.substring(1)).isObject()));
    }

    @Test
    void itTellsWhatIsAlwaysThereAndQuestionsApart() {
        assertThat(api.at("/components/schemas/Call/required").valueStream().map(JsonNode::asString))
                .contains("id", "status").doesNotContain("result");
        assertThat(api.at("/components/schemas/Roots").findValuesAsString("const")).containsExactly("roots");
    }
}
