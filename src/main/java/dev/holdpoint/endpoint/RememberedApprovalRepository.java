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

    String ONE_PAGE = """
            where e.tenant_id = :tenantId and e.instance = :instance and e.name = coalesce(:endpoint, e.name)
                and a.id > :after
            order by a.id limit :limit""";

    Optional<RememberedApproval> findByIdAndEndpointTenantIdAndEndpointInstance(UUID id, UUID tenantId,
            String instance);

    /** A null endpoint or subject lists those of all. */
    default List<RememberedApproval> list(UUID tenantId, String instance, @Nullable String endpoint,
            @Nullable String subject, UUID after, Limit limit) {
        return subject == null
                ? listAll(tenantId, instance, endpoint, after, limit.max())
                : listOf(tenantId, instance, endpoint, subject, after, limit.max());
    }

    /** A page from each endpoint, so that the planner cannot walk the primary key through other tenants. */
    @Query(nativeQuery = true, value = """
            select a.* from endpoint e, lateral (
                select * from remembered_approval where (endpoint_id, id) > (e.id, :after) and endpoint_id <= e.id
                order by endpoint_id, id limit :limit) a
            """ + ONE_PAGE)
    List<RememberedApproval> listAll(UUID tenantId, String instance, @Nullable String endpoint, UUID after, int limit);

    @Query(nativeQuery = true, value = """
            select a.* from endpoint e, lateral (
                select * from remembered_approval where endpoint_id = e.id and subject = :subject offset 0) a
            """ + ONE_PAGE)
    List<RememberedApproval> listOf(UUID tenantId, String instance, @Nullable String endpoint, String subject,
            UUID after, int limit);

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
