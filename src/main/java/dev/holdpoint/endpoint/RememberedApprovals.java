package dev.holdpoint.endpoint;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.RememberedApproval.ApprovalView;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.Access;
import java.time.Clock;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** Approvals that a person chose not to be asked for again. They are evidence for the gate, never a rule. */
@Component
public class RememberedApprovals {

    private final RememberedApprovalRepository repository;
    private final Seals seals;
    private final Audit audit;
    private final Clock clock;

    RememberedApprovals(RememberedApprovalRepository repository, Seals seals, Audit audit, Clock clock) {
        this.repository = repository;
        this.seals = seals;
        this.audit = audit;
        this.clock = clock;
    }

    /** The standing must name a tool and a subject, and with {@code conversationOnly} a conversation. */
    @Transactional
    public void remember(Standing standing, JsonNode definition, boolean conversationOnly, String actor) {
        String subject = standing.inquiry().subject();
        String tool = standing.inquiry().tool();
        String conversation = conversationOnly ? standing.inquiry().conversation() : null;
        if (subject == null || tool == null || (conversationOnly && conversation == null)) {
            throw new IllegalArgumentException(
                    "The call lacks the subject or conversation to remember an approval for");
        }
        EndpointRef endpoint = standing.endpoint();
        if (repository.upsert(Ids.next(), endpoint.id(), subject, tool, conversation,
                seals.fingerprint(endpoint, definition), actor, clock.instant()) > 0) {
            audit.record(endpoint, "approval.remembered", actor, tool, subject,
                    Map.of("remember", conversationOnly ? "conversation" : "always"));
        }
    }

    Page<ApprovalView> list(Access access, @Nullable String endpoint, @Nullable String subject, Paging paging) {
        return Pages.read(paging,
                limit -> repository.list(access.tenantId(), access.instance(), endpoint, subject, paging.afterOrFirst(),
                        limit),
                RememberedApproval::view, ApprovalView::id);
    }

    ApprovalView read(Access access, UUID id) {
        return require(access, id).view();
    }

    @Transactional
    void revoke(Access access, UUID id) {
        RememberedApproval approval = require(access, id);
        repository.delete(approval);
        ApprovalView view = approval.view();
        audit.record(approval.endpoint(), "approval.revoked", access.caller().actor(), view.tool(), view.subject(),
                Map.of());
    }

    private RememberedApproval require(Access access, UUID id) {
        return repository.findByIdAndEndpointTenantIdAndEndpointInstance(id, access.tenantId(), access.instance())
                .filter(approval -> access.sees(approval.view().subject(), approval.view().conversation()))
                .orElseThrow(() -> Problem.notFound("There is no such remembered approval."));
    }
}
