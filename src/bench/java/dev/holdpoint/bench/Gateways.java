package dev.holdpoint.bench;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestClient;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** The MCP door against other MCP gateways, which store no pause. */
final class Gateways {

    private static final String FASTMCP = "FastMCP proxy";
    private static final String CONTEXTFORGE = "ContextForge";

    private Gateways() {}

    static void run(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        McpDoor door = McpDoor.of(holdpoint.newTenant());
        var calls = new ArrayList<>(List.of(holdpoint.calling("Holdpoint", door.plain())));
        var cycles = new ArrayList<>(List.of(holdpoint.calling("Holdpoint", door.cycle())));
        try (var peers = new Peers(stage)) {
            if (stage.comparisons().isWanted(FASTMCP)) {
                Peers.install("fastmcp");
                Program proxy = uvicorn(stage, peers, "fastmcp", "fastmcp_proxy:app", Map.of());
                stage.comparisons().warmUp(proxy, McpDoor.OPEN.plain(), McpDoor.OPEN.cycle());
                calls.add(proxy.calling(FASTMCP, McpDoor.OPEN.plain()));
                cycles.add(proxy.calling(FASTMCP, McpDoor.OPEN.cycle()));
            }
            if (stage.comparisons().isWanted(CONTEXTFORGE)) {
                calls.add(contextForge(stage, peers));
            }
            stage.comparisons().print("Plain calls through the MCP door", calls);
            stage.comparisons().print("Cycles through the MCP door", stage.options().mostCallers(), cycles);
        }
    }

    private static Workload contextForge(Stage stage, Peers peers) throws Exception {
        Peers.install("contextforge");
        var file = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(Peers.file("python/contextforge.properties")))) {
            file.load(reader);
        }
        var settings = new HashMap<>(Map.of("DATABASE_URL", "postgresql+psycopg:" + peers.newDatabase()));
        file.stringPropertyNames().forEach(name -> settings.put(name, file.getProperty(name)));
        for (String secret : List.of("JWT_SECRET_KEY", "AUTH_ENCRYPTION_SECRET", "PLATFORM_ADMIN_PASSWORD",
                "BASIC_AUTH_PASSWORD", "DEFAULT_USER_PASSWORD")) {
            settings.put(secret, "Aa!" + UUID.randomUUID() + UUID.randomUUID());
        }
        Program gateway = uvicorn(stage, peers, "contextforge", "mcpgateway.main:app", settings);
        new TestClient("http://127.0.0.1:" + gateway.port()).post("/gateways",
                Map.of("name", "bench", "url", stage.toolServerUrl() + "/mcp", "transport", "STREAMABLEHTTP"))
                .expect(200);
        Operation plain = new McpDoor("/mcp/", "", ToolServer.LEGACY, "bench-").plain();
        stage.comparisons().warmUp(gateway, plain);
        return gateway.calling(CONTEXTFORGE, plain);
    }

    private static Program uvicorn(Stage stage, Peers peers, String name, String application,
            Map<String, String> settings) throws IOException {
        int port = Ports.free();
        return peers.start(name, port, settings,
                List.of(Peers.file("python/.venv-" + name + "/bin/python"), "-m", "uvicorn", application, "--app-dir",
                        Peers.file("python"), "--host", "127.0.0.1", "--port", String.valueOf(port), "--workers",
                        String.valueOf(stage.options().workers), "--loop", "uvloop", "--http", "httptools",
                        "--no-access-log", "--log-level", "warning", "--timeout-worker-healthcheck", "120"));
    }
}
