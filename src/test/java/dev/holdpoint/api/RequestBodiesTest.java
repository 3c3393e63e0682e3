package dev.holdpoint.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestBodiesTest {

    private static final String TITLED = "{\r\n\t\"title\": \"Café Müller\"\r\n}\r\n";
    private static final int LIMIT = 8 << 20;

    private final TestTenant tenant = TestNode.shared().newTenant();
    private final TestClient instance = tenant.api().under(tenant.instancePath());

    @Test
    void aBodyAsAnEditorSavedItReadsLikeACleanOne() {
        assertThat(title("application/json", ("\uFEFF" + TITLED).getBytes(UTF_8))).isEqualTo("Café Müller");
        assertThat(title("application/json; charset=UTF-8", ("\uFEFF" + TITLED).getBytes(UTF_8)))
                .isEqualTo("Café Müller");
        assertThat(title("application/json;charset=iso-8859-1", TITLED.getBytes(ISO_8859_1))).isEqualTo("Café Müller");
        assertThat(title("application/json", TITLED.getBytes(UTF_16))).isEqualTo("Café Müller");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`',
            textBlock = """
                    {"nmae":"hunter2"}                    | 'nmae' is not a field of this request. It takes: instance, name, scopes
                    {"name":["hunter2"]}                  | 'name' must be a string
                    {"name":12}                           | 'name' must be a string
                    {"scopes":"hunter2"}                  | 'scopes' must be an array
                    {"name":"k","scopes":["hunter2"]}     | 'scopes[0]' must be one of: call, answer, manage
                    {"name":"k","scopes":[null]}          | 'scopes[0]' must be one of
                    {"scopes":["call"]}                   | 'name' is required
                    {"name":"hunter2\\u0000"}             | 'name' holds a NUL
                    {"name":hunter2}                      | not valid JSON at line 1
                    {"name":"a","name":"hunter2"}         | no field comes twice
                    ["hunter2"]                           | The body must be one JSON object
                    null                                  | needs a JSON object
                    """)
    void aWrongBodyIsNamedAndNotQuoted(String body, String expected) {
        assertThat(tenant.api().post("/v1/keys", body).expectProblem(400, "invalid_request")).contains(expected)
                .doesNotContain("hunter2");
    }

    @Test
    void aNumberOutOfRangeIsRefusedAtEveryDoor() {
        String body = "{\"arguments\":{\"n\":1e99999999999}}";

        assertThat(instance.post("/mcp/calls", body).expectProblem(400, "invalid_request"))
                .isEqualTo("'arguments' has a number that is out of range.");
        assertThat(instance.post("/responses", body).expect(400).text("/error/message"))
                .isEqualTo("The body has a number that is out of range.");
        assertThat(tenant.api().post("/mcp/" + tenant.instance(), body).expect(400).at("/error/code").asInt())
                .isEqualTo(-32700);
    }

    @Test
    void whatSpringAndTheFirewallRefuseIsAProblemToo() {
        instance.header("Content-Type", "application/x-www-form-urlencoded").put("", "{}")
                .expectProblem(415, "unsupported_media_type");
        instance.header("Accept", "text/csv").get("").expectProblem(406, "not_acceptable");
        TestResponse wrongMethod = instance.post("", "{}");
        wrongMethod.expectProblem(405, "method_not_allowed");
        assertThat(wrongMethod.header("Allow")).contains("PUT");
        assertThat(wrongMethod.header("Content-Type")).startsWith("application/problem+json");
        instance.get("/nothing").expectProblem(404, "not_found");
        instance.get(";x").expectProblem(400, "invalid_request");
        instance.get("/a%2Fb").expectProblem(400, "invalid_request");
        tenant.api().get("/v1/keys/not-a-uuid").expectProblem(404, "not_found");
        tenant.api().get("/v1/instances?cursor=%00").expectProblem(400, "invalid_request");
        tenant.api().get("/v1/instances?cursor=%ff").expectProblem(400, "invalid_request");
    }

    @Test
    void aBodyMayHaveEightMebibytes() throws Exception {
        instance.put("", padded(LIMIT)).expect(200);
        instance.put("", padded(LIMIT + 1)).expectProblem(413, "request_too_large");
        assertThat(putChunked(padded(LIMIT))).isEqualTo(200);
        assertThat(putChunked(padded(LIMIT + 1))).isEqualTo(413);
    }

    @Test
    void headersPastTheirLimitAreToldOfIt() {
        assertThat(instance.header("X-Groups", "x".repeat(17_000)).get("").expectProblem(400, "invalid_request"))
                .contains("16384 bytes", "SERVER_MAX_HTTP_REQUEST_HEADER_SIZE");
    }

    @Test
    void somebodyWithoutAKeyMaySendLittle() {
        tenant.node().client().post("/v1/session", padded(1 << 20)).expectProblem(413, "request_too_large");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThat(instance.put("", "{\"x\":" + "[".repeat(100_000)).expectProblem(400, "invalid_request"))
                .contains("nest 200 deep");
    }

    private String title(String contentType, byte[] body) {
        return instance.header("Content-Type", contentType).put("", body).expect(200).text("/title");
    }

    private int putChunked(byte[] body) throws Exception {
        try (HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return http.send(HttpRequest.newBuilder(URI.create(instance.base()))
                    .headers("Authorization", "Bearer " + tenant.apiKey(), "Content-Type", "application/json")
                    .PUT(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body))).build(),
                    BodyHandlers.discarding()).statusCode();
        }
    }

    private static byte[] padded(int size) {
        return ("{" + " ".repeat(size - 2) + "}").getBytes(UTF_8);
    }
}
