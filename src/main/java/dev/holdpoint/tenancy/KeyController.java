package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.tenancy.ApiKey.KeySummary;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Keys", description = "These routes need the scope `manage`.")
@RestController
@RequestMapping("/v1/keys")
class KeyController {

    record NewKey(String name, Set<Scope> scopes, @Nullable String instance, @Nullable String subject) {}

    record KeyList(List<KeySummary> keys, @Nullable String next) {}

    private final Keys keys;
    private final RecentKeys recentKeys;
    private final Instances instances;

    KeyController(Keys keys, Instances instances, RecentKeys recentKeys) {
        this.keys = keys;
        this.instances = instances;
        this.recentKeys = recentKeys;
    }

    @Operation(summary = "Create a key that reaches no further than the caller's")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Keys.IssuedKey createKey(Caller caller, @RequestBody NewKey body) {
        caller.requireAny(Scope.MANAGE);
        String name = Texts.required("name", body.name(), 200);
        if (body.scopes() == null || body.scopes().isEmpty()) {
            throw Problem.badRequest("'scopes' must list one or more of: call, answer, manage.");
        }
        body.scopes().forEach(caller::requireAny);
        String instance = body.instance() == null ? caller.instance() : instances.read(caller, body.instance()).id();
        String subject = caller.subject() != null
                ? caller.subject()
                : Texts.optional("subject", body.subject(), Caller.MAX_ID_LENGTH);
        return keys.issue(caller.tenantId(), new Keys.Grant(name, body.scopes(), instance, subject), caller.actor());
    }

    @Operation(summary = "List keys, without their secrets")
    @GetMapping
    KeyList listKeys(Caller caller, Paging paging) {
        caller.requireAny(Scope.MANAGE);
        Page<KeySummary> page = keys.list(caller, paging);
        return new KeyList(page.items(), page.next());
    }

    @Operation(summary = "Read a key, without its secret")
    @GetMapping("/{keyId}")
    KeySummary readKey(Caller caller, @PathVariable UUID keyId) {
        caller.requireAny(Scope.MANAGE);
        return keys.read(caller, keyId);
    }

    @Operation(summary = "Revoke a key, with its browser tokens and console sessions")
    @DeleteMapping("/{keyId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteKey(Caller caller, @PathVariable UUID keyId) {
        caller.requireAny(Scope.MANAGE);
        recentKeys.unsettle(caller.tenantId());
        keys.delete(caller, keyId);
    }
}
