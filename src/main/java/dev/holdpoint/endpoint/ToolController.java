package dev.holdpoint.endpoint;

import dev.holdpoint.protocol.Json;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@Tag(name = "Endpoints")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/endpoints/{name}")
class ToolController {

    record ToolsView(List<ObjectNode> tools, Set<String> leftOut) {

        @Override
        public String toString() {
            return "ToolsView";
        }
    }

    private final Directory directory;
    private final Checks checks;

    ToolController(Directory directory, Checks checks) {
        this.directory = directory;
        this.checks = checks;
    }

    @Operation(summary = "List the server's tools, each with its consent")
    @GetMapping("/tools")
    ToolsView listTools(Access access, @PathVariable String name, @RequestParam @Nullable String subject) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        Tools tools = directory.tools(Inquiry.of(access, name, subject)).orProblem();
        return new ToolsView(tools.tools().stream().map(ToolController::view).toList(), tools.leftOut());
    }

    @Operation(summary = "Check an endpoint without running a tool")
    @PostMapping("/check")
    CheckReport checkEndpoint(Access access, @PathVariable String name, @RequestParam @Nullable String subject) {
        access.requireAny(Scope.MANAGE);
        return checks.run(Inquiry.of(access, name, subject));
    }

    private static ObjectNode view(Tools.Tool tool) {
        return Json.object().setAll((ObjectNode) tool.definition()).put("consent", tool.consent().id());
    }
}
