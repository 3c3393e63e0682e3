package dev.holdpoint.testing.servers;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that every scripted server starts with. */
final class StandardTools {

    static final String CONFIRMATION = """
            {"type":"object","properties":{"reason":{"type":"string","title":"Reason"}},"required":["reason"]}""";

    private StandardTools() {}

    static void addTo(ScriptedServer server) {
        server.tool("echo",
                call -> ToolCall.text(call.arguments().toString()).set("structuredContent", call.arguments()))
                .tool("act", StandardTools::act)
                .tool("wipe", "{\"annotations\":{\"destructiveHint\":true}}", StandardTools::act)
                .tool("confirm", StandardTools::confirm)
                .tool("task", "{\"execution\":{\"taskSupport\":\"required\"}}", StandardTools::confirm)
                .tool("url", call -> decided(call, call.ask(ToolCall.link("Connect", "https://example.com/connect"))))
                .tool("several", StandardTools::several)
                .tool("twice", call -> isAccepted(call.ask(form("First?"))) ? confirm(call) : ToolCall.text("decline"))
                .tool("endless", StandardTools::endless)
                .tool("sample", call -> ToolCall.text(call.ask(ToolCall.request("sampling/createMessage",
                        Json.MAPPER.readTree("{\"messages\":[],\"maxTokens\":9}"))).toString()))
                .tool("roots",
                        call -> ToolCall.text(call.ask(ToolCall.request("roots/list", Json.object())).toString()))
                .tool("slow", call -> {
                    call.progress(1, "started");
                    server.awaitFinish();
                    return act(call);
                });
        Set<JsonNode> linked = ConcurrentHashMap.newKeySet();
        server.tool("links", call -> linked.add(call.arguments()) ? requireLink() : act(call));
    }

    private static JsonNode act(ToolCall call) {
        call.act();
        return ToolCall.text("done");
    }

    private static JsonNode confirm(ToolCall call) {
        return decided(call, call.ask(form(call.arguments().path("message").asString("Go ahead?"))));
    }

    private static JsonNode several(ToolCall call) {
        Map<String, JsonNode> answers = call
                .askAll(new TreeMap<>(Map.of("first", form("First?"), "second", form("Second?"))));
        if (answers.values().stream().allMatch(StandardTools::isAccepted)) {
            call.act();
        }
        return ToolCall.text("answered").set("structuredContent", Json.object().setAll(answers));
    }

    private static JsonNode endless(ToolCall call) {
        for (int round = 1; round <= 1000; round++) {
            call.ask(form("Round " + round + "?"));
        }
        return ToolCall.text("exhausted");
    }

    private static JsonNode requireLink() {
        ObjectNode data = Json.object();
        data.putArray("elicitations").add(ToolCall.link("Connect", "https://example.com/connect").get("params"));
        throw new ToolCall.Refusal(ErrorCodes.URL_ELICITATION_REQUIRED, "Connect your account first", data);
    }

    private static JsonNode decided(ToolCall call, JsonNode answer) {
        JsonNode result = isAccepted(answer) ? act(call) : ToolCall.text(answer.path("action").asString("error"));
        return ((ObjectNode) result).set("structuredContent", answer);
    }

    private static boolean isAccepted(JsonNode answer) {
        return answer.path("action").asString("").equals("accept");
    }

    private static ObjectNode form(String message) {
        return ToolCall.form(message, CONFIRMATION);
    }
}
