package dev.holdpoint.endpoint;

import dev.holdpoint.api.Names;
import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.endpoint.RememberedApproval.ApprovalView;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Whoever may give an approval may also see it and take it back. */
@Tag(name = "Consent")
@RestController
@RequestMapping("/v1/instances/{instance}/mcp/approvals")
class RememberedApprovalController {

    record ApprovalList(List<ApprovalView> approvals, @Nullable String next) {}

    private final RememberedApprovals approvals;

    RememberedApprovalController(RememberedApprovals approvals) {
        this.approvals = approvals;
    }

    @Operation(summary = "List the remembered approvals")
    @GetMapping
    ApprovalList listApprovals(Access access, @RequestParam @Nullable String endpoint,
            @RequestParam @Nullable String subject, Paging paging) {
        access.requireAny(Scope.ANSWER, Scope.MANAGE);
        Page<ApprovalView> page = approvals.list(access, endpoint == null ? null : Names.require("endpoint", endpoint),
                access.subject(subject), paging);
        return new ApprovalList(page.items(), page.next());
    }

    @Operation(summary = "Read a remembered approval")
    @GetMapping("/{id}")
    ApprovalView readApproval(Access access, @PathVariable UUID id) {
        access.requireAny(Scope.ANSWER, Scope.MANAGE);
        return approvals.read(access, id);
    }

    @Operation(summary = "Revoke a remembered approval")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeApproval(Access access, @PathVariable UUID id) {
        access.requireAny(Scope.ANSWER, Scope.MANAGE);
        approvals.revoke(access, id);
    }
}
