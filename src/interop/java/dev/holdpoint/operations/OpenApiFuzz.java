package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/**
 * Schemathesis against the OpenAPI description: no 5xx, and no response outside it. It takes minutes, so it runs only
 * by name, with {@code schemathesis} on the PATH: {@code ./mvnw test -Dtest=OpenApiFuzz}.
 */
class OpenApiFuzz {

    @Test
    void noResponseIsOutsideTheDescription() throws Exception {
        try (ScriptedServer server = ScriptedServer.modern(); TestNode node = TestNode.start()) {
            TestTenant tenant = node.newTenant();
            tenant.api().put("/v1/instances/spare", Map.of()).expect(201);
            tenant.api().put("/v1/instances/modelled", Map.of()).expect(201);
            Agent agent = Agent.of(tenant, server);
            tenant.mcp().put("/endpoints/spare", Map.of("url", server.url().toString())).expect(201);
            agent.finish(agent.pause("ada"));
            for (String tool : List.of("wipe", "url", "several", "sample", "echo")) {
                tenant.agent().post("/calls", Agent.call(tool, "ada"));
            }
            TestResponse call = agent.pause("ada");
            Path settings = Files.writeString(Scratch.directory().resolve("schemathesis.toml"), settings(tenant, call));
            Path report = Path.of("target/schemathesis.log").toAbsolutePath();

            var command = new ProcessBuilder("schemathesis", "--config-file", settings.toString(), "run",
                    node.url() + "/v3/api-docs", "--phases", "coverage,fuzzing", "--max-examples", "25", "--seed", "1",
                    "--max-redirects", "0", "--continue-on-failure", "--suppress-health-check", "all", "--checks",
                    "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance")
                    .directory(settings.getParent().toFile()).redirectErrorStream(true).redirectOutput(report.toFile());
            command.environment().put("OWN_SERVER", server.url().toString());
            Process fuzzer = command.start();
            try {
                assertThat(fuzzer.waitFor(15, TimeUnit.MINUTES)).isTrue();
                assertThat(fuzzer.exitValue()).as("see %s", report).isZero();
            } finally {
                fuzzer.destroy();
            }
        }
    }

    /** Real ids, so that requests get past the 404. The fuzzer keeps the instance and the key that it works with. */
    private static String settings(TestTenant tenant, TestResponse call) {
        return """
                headers = { Authorization = "Bearer %s" }
                hooks = "%s"

                [parameters]
                "path.instance" = "assistant"
                "path.callId" = "%s"
                "path.requestId" = "%s"
                "path.name" = "tools"
                "query.wait" = 0

                [[operations]]
                include-path-regex = "^/v1/tenants"
                headers = { Authorization = "Bearer %s" }
                parameters = { "path.tenantId" = "%s" }

                [[operations]]
                include-operation-id = ["registerEndpoint", "setCredential", "deleteCredential"]
                parameters = { "path.name" = "spare" }

                [[operations]]
                include-operation-id = ["deleteInstance", "deleteEndpoint"]
                parameters = { "path.instance" = "spare" }

                [[operations]]
                include-path = "/v1/instances/{instance}/model"
                parameters = { "path.instance" = "modelled" }

                [[operations]]
                include-operation-id = "deleteKey"
                parameters = { "path.keyId" = "%s" }
                """
                .formatted(tenant.apiKey(), Path.of("src/interop/openapi/hooks.py").toAbsolutePath(), call.text("/id"),
                        call.text("/inputRequest/id"), tenant.node().operatorKey(), tenant.node().newTenant().id(),
                        tenant.api().get("/v1/keys").text("/keys/1/id"));
    }
}
