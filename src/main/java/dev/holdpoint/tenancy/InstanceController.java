package dev.holdpoint.tenancy;

import dev.holdpoint.api.Names;
import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import dev.holdpoint.tenancy.Instances.Instance;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Instances", description = "An instance is one agent. It owns endpoints and calls.")
@RestController
@RequestMapping("/v1/instances")
class InstanceController {

    private static final int MAX_ORIGINS = 100;

    record InstanceSettings(@Nullable String title, @Nullable List<String> allowedOrigins) {

        List<String> origins() {
            List<String> typed = Objects.requireNonNullElse(allowedOrigins, List.of());
            if (typed.size() > MAX_ORIGINS) {
                throw Problem.badRequest("'allowedOrigins' may list " + MAX_ORIGINS + " origins at most.");
            }
            return typed.stream().map(origin -> Origins.parse(String.valueOf(origin))
                    .orElseThrow(() -> Problem.badRequest("'allowedOrigins[" + typed.indexOf(origin) + "]' must be a"
                            + " scheme and a host with no path or wildcard, as in https://chat.example.com.")))
                    .distinct().toList();
        }
    }

    record InstanceList(List<Instance> instances, @Nullable String next) {}

    private final Instances instances;
    private final RecentKeys recentKeys;
    private final Erasing erasing;

    InstanceController(Instances instances, RecentKeys recentKeys, Erasing erasing) {
        this.instances = instances;
        this.recentKeys = recentKeys;
        this.erasing = erasing;
    }

    @Operation(summary = "Create an instance or replace its settings")
    @ApiResponse(responseCode = "200", description = "Replaced")
    @ApiResponse(responseCode = "201", description = "Created")
    @PutMapping("/{instance}")
    ResponseEntity<Instance> putInstance(Caller caller, @PathVariable String instance,
            @RequestBody(required = false) @Nullable InstanceSettings body) {
        if (!caller.reaches(instance)) {
            throw Access.noSuchInstance();
        }
        caller.requireManagingEverySubject();
        InstanceSettings settings = Objects.requireNonNullElse(body, new InstanceSettings(null, null));
        String name = Names.require("instance", instance);
        String title = Texts.optional("title", settings.title(), 200);
        List<String> origins = settings.origins();
        if (instances.find(caller.tenantId(), name).filter(old -> !old.allowedOrigins().equals(origins)).isPresent()) {
            recentKeys.unsettle(caller.tenantId());
        }
        Instances.Put put = instances.put(caller, name, title, origins);
        return ResponseEntity.status(put.created() ? HttpStatus.CREATED : HttpStatus.OK).body(put.instance());
    }

    @Operation(summary = "List the instances that the caller reaches")
    @GetMapping
    InstanceList listInstances(Caller caller, Paging paging) {
        Page<Instance> page = instances.list(caller, paging);
        return new InstanceList(page.items(), page.next());
    }

    @Operation(summary = "Read an instance")
    @GetMapping("/{instance}")
    Instance readInstance(Access access) {
        return instances.read(access.caller(), access.instance());
    }

    @Operation(summary = "Delete an instance, with its endpoints, calls and keys")
    @DeleteMapping("/{instance}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteInstance(Access access) {
        access.caller().requireManagingEverySubject();
        erasing.run(access.tenantId(), () -> instances.delete(access));
    }
}
