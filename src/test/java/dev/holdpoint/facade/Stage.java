package dev.holdpoint.facade;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import tools.jackson.databind.JsonNode;

/** A new tenant with one endpoint, {@code shop}, whose tools are allowed. */
record Stage(TestTenant tenant, ScriptedServer server) implements AutoCloseable {

    static Stage with(ScriptedServer server) {
        return on(TestNode.shared(), server);
    }

    static Stage on(TestNode node, ScriptedServer server) {
        var stage = new Stage(node.newTenant(), server);
        stage.register("shop", server.url());
        return stage;
    }

    /** A client of each era with a server of each era. */
    static Stream<Arguments> eras() {
        List<Revision> eras = List.of(Revision.V2025_11_25, Revision.V2026_07_28);
        return eras.stream().flatMap(client -> eras.stream().map(server -> Arguments.of(client, server)));
    }

    void register(String endpoint, String url) {
        tenant.mcp().put("/endpoints/" + endpoint,
                Map.of("url", url, "enable", List.of("sampling", "roots", "prompts", "resources"))).expect(201);
        tenant.mcp().put("/endpoints/" + endpoint + "/consent/*", Map.of("effect", "allow")).expect(200);
    }

    void consent(String tool, String effect) {
        tenant.mcp().put("/endpoints/shop/consent/" + tool, Map.of("effect", effect)).expect(200);
    }

    /** With every scope, at {@code /mcp/{instance}} and what follows. */
    TestClient door(String rest) {
        return tenant.api().under("/mcp/" + tenant.instance() + rest);
    }

    Guest askable(Revision revision) {
        return new Guest(revision, Guest.ASKABLE, door("/shop"));
    }

    Guest mute(Revision revision) {
        return new Guest(revision, "{}", door("/shop"));
    }

    JsonNode pending() {
        return Guest.patiently().until(() -> tenant.mcp().get("/input-requests").at("/requests/0"), JsonNode::isObject);
    }

    /** As a person does in the widget or the console. */
    void answerElsewhere(String answer) {
        tenant.mcp().post("/input-requests/" + pending().path("id").asString(), Guest.json(answer)).expect(200);
    }

    void awaitCall(String status) {
        Guest.patiently()
                .until(() -> tenant.mcp().get("/calls").at("/calls/0/status").asString(""), status::equals);
    }

    @Override
    public void close() {
        server.close();
    }
}
