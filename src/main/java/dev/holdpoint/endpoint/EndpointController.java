package dev.holdpoint.endpoint;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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

@Tag(name = "Endpoints", description = "An endpoint is a remote MCP server that an instance may call.")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/endpoints")
class EndpointController {

    record EndpointList(List<EndpointView> endpoints, @Nullable String next) {}

    private final Endpoints endpoints;

    EndpointController(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    @Operation(summary = "List the endpoints")
    @GetMapping
    EndpointList listEndpoints(Access access, Paging paging) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        Page<EndpointView> page = endpoints.list(access, paging);
        return new EndpointList(page.items(), page.next());
    }

    @Operation(summary = "Read an endpoint")
    @GetMapping("/{name}")
    EndpointView readEndpoint(Access access, @PathVariable String name) {
        access.requireAny(Scope.CALL, Scope.MANAGE);
        return endpoints.read(access, name);
    }

    @Operation(summary = "Register an endpoint or replace its settings")
    @ApiResponse(responseCode = "200", description = "Replaced")
    @ApiResponse(responseCode = "201", description = "Created")
    @PutMapping("/{name}")
    ResponseEntity<EndpointView> registerEndpoint(Access access, @PathVariable String name,
            @RequestBody EndpointSettings settings) {
        access.caller().requireManagingEverySubject();
        Endpoints.Registered registered = endpoints.register(access, name, settings);
        return ResponseEntity.status(registered.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(registered.endpoint());
    }

    @Operation(summary = "Delete an endpoint and end its open calls")
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteEndpoint(Access access, @PathVariable String name) {
        access.caller().requireManagingEverySubject();
        endpoints.delete(access, name);
    }
}
