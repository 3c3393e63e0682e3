package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.json;
import static dev.holdpoint.responses.Door.said;
import static dev.holdpoint.responses.Door.withTool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class RefusalsTest {

    @AutoClose
    private final Door door = new Door();

    @Test
    void theModelServerIsSetAsPastedAndItsSecretsAreNeverShown() {
        door.client()
                .put("/model",
                        Map.of("baseUrl", " " + door.model.baseUrl() + "/?v=secret\r\n", "apiKey", "\uFEFFsk-pasted\n"))
                .expect(200);
        door.create(ask("never", "hello"));

        assertThat(door.model.last().uri()).isEqualTo("/v1/responses?v=secret");
        assertThat(door.model.last().authorization()).isEqualTo("Bearer sk-pasted");
        assertThat(door.client().get("/model").expect(200).body()).contains("\"hasApiKey\":true")
                .doesNotContain("secret", "sk-");

        door.client().put("/model", Map.of("baseUrl", door.model.baseUrl())).expect(200);
        door.create(ask("never", "hello"));
        assertThat(door.model.last().authorization()).isNull();

        door.client().delete("/model").expect(204);
        door.client().get("/model").expectProblem(404, "not_found");
        assertThat(error(door.post(ask("never", "hello")), 400, "model_not_configured")).contains("PUT");
    }

    @Test
    void onlyAManagerOfEverySubjectSetsTheModelAndOnlyACallerAsksIt() {
        Map<String, String> model = Map.of("baseUrl", door.model.baseUrl());

        door.as(door.tenant.agentKey()).put("/model", model).expectProblem(403, "missing_scope");
        door.as(door.tenant.agentKey()).get("/model").expectProblem(403, "missing_scope");
        door.as(door.tenant.newKeyFor("ada", "manage")).put("/model", model).expectProblem(403, "key_too_narrow");
        door.client().put("/model", Map.of("baseUrl", "no url")).expectProblem(400, "invalid_request");
        error(door.as(door.tenant.newKey("answer", "manage")).post("/responses", ask("never", "hello")), 403,
                "missing_scope");
    }

    @Test
    void aServerUrlMustBeThatOfTheEndpoint() {
        door.create(withTool(ask("never", "hello"), "server_url", "\"" + door.server.url() + "/\""));

        assertThat(error(door.post(withTool(ask("never", "hello"), "server_url", "\"" + door.server.url() + "2\"")),
                400, "invalid_value"))
                .contains("server_url").doesNotContain("127.0.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|',
            textBlock = """
                    {"input":5} | 'input' must be
                    {"input":[]} | 'input' is required
                    {"input":[{"type":"item_reference","id":"msg_1"}]} | item_reference
                    {"stream":"yes"} | 'stream' must be
                    {"background":true} | background
                    {"conversation":"conv_1"} | previous_response_id
                    {"previous_response_id":"resp_\\u0000"} | no stored response
                    {"tool_choice":{"type":"mcp","server_label":"shop","name":"nothing"}} | not on offer
                    {"tools":[{"type":"mcp"}]} | server_label
                    {"tools":[{"type":"mcp","server_label":"bank"}]} | no endpoint named bank
                    {"tools":[{"type":"mcp","server_label":"shop","authorization":"t"}]} | credential
                    {"tools":[{"type":"mcp","server_label":"shop","require_approval":"Never"}]} | require_approval
                    {"tools":[{"type":"mcp","server_label":"shop","require_approval":{"never":{"toolNames":[]}}}]} | require_approval
                    {"tools":[{"type":"mcp","server_label":"shop","allowed_tools":{"names":["echo"]}}]} | allowed_tools
                    {"tools":[{"type":"mcp","server_label":"shop"},{"type":"function","name":"shop__act"}]} | one name""",
            quoteCharacter = '`')
    void aRequestThatCannotWorkNamesItsFault(String fields, String named) {
        TestResponse response = door.post(ask("never", "hello").setAll((ObjectNode) json(fields)));

        assertThat(response.expect(400).text("/error/message")).contains(named);
        assertThat(door.model.received()).isEmpty();
    }

    @Test
    void whatIsRefusedBeforeTheDoorIsInOpenAisShapeToo() {
        error(door.client().post("/responses", "{\"input\":"), 400, "invalid_request");
        error(door.client().header("Content-Type", "text/plain").post("/responses", "{}"), 415,
                "unsupported_media_type");
        error(door.client().post("/responses/compact", "{}"), 405, "method_not_allowed");
        error(door.as("not-a-key").post("/responses", ask("never", "hello")), 401, "unauthenticated");
    }

    @Test
    void aServerThatDoesNotListItsToolsFailsTheRequest() {
        door.server.always("tools/list", request -> request.respond(500));

        assertThat(door.post(ask("never", "hello")).expect(424).text("/error/message")).contains("The tools of shop");
    }

    @Test
    void theModelServersErrorsComeBackInOpenAisShape() {
        door.model.then(
                (_, reply) -> reply.header("Retry-After", "7").error(429, "rate_limit_exceeded",
                        "Slow down, " + Door.MODEL_KEY),
                (_, reply) -> reply.error(401, "invalid_api_key", "Incorrect key sk-of-***ver"),
                (_, reply) -> reply.raw(404, "text/html", "<h1>Not found</h1>"),
                (_, reply) -> reply.raw(200, "application/json", "{\"choices\":[]}"));

        TestResponse limited = door.post(ask("never", "hello"));
        assertThat(error(limited, 429, "rate_limit_exceeded")).isEqualTo("Slow down, [redacted]");
        assertThat(limited.header("Retry-After")).isEqualTo("7");
        assertThat(limited.header("x-should-retry")).isNull();
        assertThat(error(door.post(ask("never", "hello")), 502, "model_key_rejected")).doesNotContain("sk-");
        assertThat(error(door.post(ask("never", "hello")), 502, "model_error")).contains("404", "baseUrl");
        error(door.post(ask("never", "hello")), 502, "model_malformed_response");
        door.client().put("/model", Map.of("baseUrl", "http://127.0.0.1:" + Ports.free())).expect(200);
        error(door.post(ask("never", "hello")), 502, "model_unreachable");
    }

    @Test
    void aFailureAfterAToolRanIsNotRetriedAndKeepsTheResult() {
        door.model.then(ScriptedModel::obey, (_, reply) -> reply.error(429, "rate_limit_exceeded", "Slow down."));

        TestResponse failed = door.post(ask("never", "call shop__act {}")).expect(429);

        assertThat(failed.header("x-should-retry")).isEqualTo("false");
        assertThat(said(door.create(ask("never").put("previous_response_id", failed.text("/error/response_id")))))
                .isEqualTo("Heard: done");
        assertThat(door.server.effects()).hasSize(1);
    }
}
