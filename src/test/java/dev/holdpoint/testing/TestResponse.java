package dev.holdpoint.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;

public record TestResponse(int status, HttpHeaders headers, String body) {

    /** Fails, showing the body, unless the response has this status. */
    public TestResponse expect(int expected) {
        assertThat(status).as("the status of %s", body).isEqualTo(expected);
        return this;
    }

    /** Fails unless the response is this problem. Returns its detail. */
    public String expectProblem(int expected, String code) {
        assertThat(expect(expected).text("/code")).as("the code of %s", body).isEqualTo(code);
        return text("/detail");
    }

    public JsonNode json() {
        return TestClient.JSON.readTree(body);
    }

    /** The node at a JSON pointer such as {@code /inputRequest/id}. */
    public JsonNode at(String pointer) {
        return json().at(pointer);
    }

    /** The scalar at a JSON pointer, which must be there. */
    public String text(String pointer) {
        JsonNode value = at(pointer);
        assertThat(value.isValueNode()).as("a value at %s in %s", pointer, body).isTrue();
        return value.asString();
    }

    /** Null if there is none. */
    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }
}
