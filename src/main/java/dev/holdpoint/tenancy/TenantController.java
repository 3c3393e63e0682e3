package dev.holdpoint.tenancy;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Texts;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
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

@Tag(name = "Tenants", description = "These routes take the operator key.")
@RestController
@RequestMapping("/v1/tenants")
class TenantController {

    record NewTenant(String name) {}

    record TenantList(List<TenantSummary> tenants, @Nullable String next) {}

    private final Tenants tenants;

    TenantController(Tenants tenants) {
        this.tenants = tenants;
    }

    @Operation(summary = "Create a tenant, with a key for its application and one for its agents")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Tenants.CreatedTenant createTenant(@RequestBody NewTenant body) {
        return tenants.create(Texts.required("name", body.name(), 200));
    }

    @Operation(summary = "List tenants")
    @GetMapping
    TenantList listTenants(Paging paging) {
        Page<TenantSummary> page = tenants.list(paging);
        return new TenantList(page.items(), page.next());
    }

    @Operation(summary = "Read a tenant")
    @GetMapping("/{tenantId}")
    TenantSummary readTenant(@PathVariable UUID tenantId) {
        return tenants.read(tenantId);
    }

    @Operation(summary = "Give a tenant that lost its keys a new one with every scope")
    @PostMapping("/{tenantId}/keys")
    @ResponseStatus(HttpStatus.CREATED)
    Keys.IssuedKey recoverTenant(@PathVariable UUID tenantId) {
        return tenants.issueFullKey(tenantId);
    }

    @Operation(summary = "Delete a tenant, its data and its encryption keys")
    @DeleteMapping("/{tenantId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteTenant(@PathVariable UUID tenantId) {
        tenants.delete(tenantId);
    }
}
