package dev.holdpoint.tenancy;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.NativeQuery;

interface ApiKeyRepository extends JpaRepository<ApiKey, UUID> {

    @NativeQuery("""
            select * from api_key
            where tenant_id = :tenantId and id > :after and hash is not null
              and (cast(:instance as text) is null or instance = :instance)
              and (cast(:subject as text) is null or subject = :subject)
            order by id limit :limit""")
    List<ApiKey> findWithin(UUID tenantId, @Nullable String instance, @Nullable String subject, UUID after, int limit);

    void deleteByTenantIdAndSubject(UUID tenantId, String subject);

    /** Waits for the tokens that are being issued on the key, and holds up further ones until the commit. */
    @NativeQuery("select * from api_key where tenant_id = :tenantId and hash is null for update")
    Optional<ApiKey> lockStandIn(UUID tenantId);
}
