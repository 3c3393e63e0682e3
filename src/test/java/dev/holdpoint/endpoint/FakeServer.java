package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.testing.TestClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An MCP server of revision 2026-07-28, open until it is given an issuer. Each tool returns the caller's account;
 * {@code ask} first asks a form, {@code write} needs the scope of that name, and {@code forbidden} is never allowed.
 */
final class FakeServer extends Site {

    private static final String METADATA = "/.well-known/oauth-protected-resource/mcp";
    private static final JsonNode FORM = TestClient.JSON.readTree("""
            {"resultType":"input_required","inputRequests":{"sure":{"method":"elicitation/create","params":
              {"mode":"form","message":"Sure?","requestedSchema":{"type":"object","properties":{}}}}}}""");

    volatile FakeIssuer issuer;
    volatile String resource = url();
    volatile Function<Request, Map<String, Object>> listing = _ -> page("whoami", "ask", "write", "forbidden");

    FakeServer() {
        route("/mcp", this::serve);
        route(METADATA, _ -> Response.of(200,
                Map.of("resource", resource, "authorization_servers", List.of(issuer.origin()))));
    }

    static Map<String, Object> page(String... tools) {
        return new HashMap<>(Map.of("tools",
                Stream.of(tools).map(name -> Map.of("name", name, "inputSchema", Map.of("type", "object"))).toList()));
    }

    String url() {
        return origin() + "/mcp";
    }

    long count(String method) {
        return requests("/mcp").stream().filter(request -> request.json().path("method").asString().equals(method))
                .count();
    }

    private Response serve(Request request) {
        var account = new FakeIssuer.Account("anyone", "write");
        if (issuer != null) {
            account = issuer.accessTokens.get(requireNonNullElse(request.authorization(), "").replace("Bearer ", ""));
        }
        if (account == null) {
            return challenge(401, "invalid_token", "read");
        }
        JsonNode message = request.json();
        String tool = message.at("/params/name").asString("");
        if (tool.equals("forbidden") || (tool.equals("write") && !account.scope().contains("write"))) {
            return challenge(403, "insufficient_scope", tool);
        }
        Object result = switch (message.path("method").asString()) {
            case "server/discover" -> Map.of("supportedVersions", List.of("2026-07-28"), "capabilities",
                    Map.of("tools", Map.of()));
            case "tools/list" -> listing.apply(request);
            default -> tool.equals("ask") && !message.path("params").has("inputResponses")
                    ? FORM
                    : Map.of("content", List.of(Map.of("type", "text", "text", account.name())));
        };
        ObjectNode complete = TestClient.JSON.createObjectNode().put("resultType", "complete")
                .setAll(TestClient.JSON.<ObjectNode>valueToTree(result));
        return Response.of(200, Map.of("jsonrpc", "2.0", "id", message.get("id"), "result", complete));
    }

    private Response challenge(int status, String error, String scope) {
        return new Response(status,
                Map.of("WWW-Authenticate", challenge(error, scope)), Map.of("error", error));
    }

    String challenge(String error, String scope) {
        return "Bearer error=\"%s\", scope=\"%s\", resource_metadata=\"%s\"".formatted(error, scope,
                origin() + METADATA);
    }
}
