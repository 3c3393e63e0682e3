package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Tools.tree;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Revision 2026-07-28, with the tasks extension. */
final class ModernServer {

    private static final Map<String, Object> QUESTIONS = Map.of("confirm",
            Map.of("method", "elicitation/create", "params", Tools.FORM));

    private final Map<String, Task> tasks = new ConcurrentHashMap<>();
    private final Tools tools;

    ModernServer(Tools tools) {
        this.tools = tools;
    }

    ObjectNode result(String method, JsonNode params) {
        Task task = tasks.get(params.path("taskId").asString(""));
        return switch (method) {
            case "server/discover" -> tree(Map.of("supportedVersions", List.of("2026-07-28"), "capabilities",
                    Map.of("tools", Map.of(), "extensions", Map.of("io.modelcontextprotocol/tasks", Map.of()))));
            case "tools/list" -> Tools.list();
            case "tools/call" -> call(Kind.of(params.path("name").asString()), params);
            case "tasks/get" -> stateOf(task);
            case "tasks/update" -> {
                task.answer().complete(params.at("/inputResponses/confirm"));
                yield tree(Map.of());
            }
            case "tasks/cancel" -> task.cancel();
            default -> throw new IllegalArgumentException(method);
        };
    }

    private ObjectNode call(Kind kind, JsonNode params) {
        JsonNode arguments = params.path("arguments");
        return switch (kind) {
            case ROUND -> params.has("inputResponses")
                    ? tools.actIfAccepted(arguments, params.at("/inputResponses/confirm"))
                    : tree(Map.of("resultType", "input_required", "inputRequests", QUESTIONS, "requestState", "asked"));
            case TASK -> {
                Task task = Task.start(tools, arguments);
                tasks.put(task.id(), task);
                yield task.state().put("resultType", "task");
            }
            default -> tools.act(arguments, "");
        };
    }

    private static ObjectNode stateOf(Task task) {
        ObjectNode state = task.state();
        return switch (state.get("status").asString()) {
            case "input_required" -> state.set("inputRequests", tree(QUESTIONS));
            case "completed" -> state.set("result", task.result().join());
            default -> state;
        };
    }
}
