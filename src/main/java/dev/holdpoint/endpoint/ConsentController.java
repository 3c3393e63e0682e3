package dev.holdpoint.endpoint;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.ConsentRule.RuleView;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Consent", description = "Which tools run at once, need an approval or never run.")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/endpoints/{name}/consent")
class ConsentController {

    record RuleChange(@Schema(requiredMode = REQUIRED) @Nullable Effect effect) {}

    record RuleList(List<RuleView> rules, @Nullable String next) {}

    private final ConsentRules rules;

    ConsentController(ConsentRules rules) {
        this.rules = rules;
    }

    @Operation(summary = "List the consent rules")
    @GetMapping
    RuleList listRules(Access access, @PathVariable String name, Paging paging) {
        access.requireAny(Scope.MANAGE);
        Page<RuleView> page = rules.list(access, name, paging);
        return new RuleList(page.items(), page.next());
    }

    @Operation(summary = "Read the consent rule of a tool")
    @GetMapping("/{*tool}")
    RuleView readRule(Access access, @PathVariable String name, @PathVariable String tool) {
        access.requireAny(Scope.MANAGE);
        return rules.read(access, name, toolIn(tool));
    }

    @Operation(summary = "Set the consent rule of a tool, or of * for the rest")
    @PutMapping("/{*tool}")
    RuleView setRule(Access access, @PathVariable String name, @PathVariable String tool,
            @RequestBody RuleChange change) {
        access.caller().requireManagingEverySubject();
        if (change.effect() == null) {
            throw Problem.badRequest("effect is required: allow, ask or deny.");
        }
        return rules.set(access, name, toolIn(tool), change.effect());
    }

    @Operation(summary = "Delete a consent rule")
    @DeleteMapping("/{*tool}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteRule(Access access, @PathVariable String name, @PathVariable String tool) {
        access.caller().requireManagingEverySubject();
        rules.delete(access, name, toolIn(tool));
    }

    /** The name is the whole rest of the path, since some tools have a slash in theirs. */
    private static String toolIn(String path) {
        return Consent.toolName(path.isEmpty() ? path : path.substring(1));
    }
}
