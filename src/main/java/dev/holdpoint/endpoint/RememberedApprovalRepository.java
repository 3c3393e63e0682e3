package dev.holdpoint.endpoint;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface RememberedApprovalRepository extends CrudRepository<RememberedApproval, UUID> {

    Optional<RememberedApproval> findByIdAndEndpointTenantIdAndEndpointInstance(UUID id, UUID tenantId,
            String instance);

    @Query("""
            select a from RememberedApproval a join fetch a.endpoint e
            where e.tenantId = :tenantId and e.instance = :instance and (:endpoint is null or e.name = :endpoint)
              and (:subject is null or a.subject = :subject) and a.id > :after
            order by a.id""")
    List<RememberedApproval> list(UUID tenantId, String instance, @Nullable String endpoint, @Nullable String subject,
            UUID after, Limit limit);

    /** Returns 0 if the endpoint has been retired meanwhile. */
    @Modifying
    @Query(nativeQuery = true,
            value = """
                    insert into remembered_approval (id, endpoint_id, subject, tool, conversation, definition, actor, created_at)
                    select :id, id, :subject, :tool, :conversation, :definition, :actor, :now
                    from endpoint where id = :endpointId for key share
                    on conflict (endpoint_id, subject, tool, conversation)
                    do update set definition = excluded.definition, actor = excluded.actor, created_at = excluded.created_at""")
    int upsert(UUID id, UUID endpointId, String subject, String tool, @Nullable String conversation, byte[] definition,
            String actor, Instant now);
}
