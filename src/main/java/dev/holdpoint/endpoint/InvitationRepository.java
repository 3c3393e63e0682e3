package dev.holdpoint.endpoint;

import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface InvitationRepository extends CrudRepository<Invitation, UUID> {

    Optional<Invitation> findByIdAndExpiresAtAfter(UUID id, Instant now);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Invitation> findLockedById(UUID id);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Invitation> findLockedByEndpointIdAndSubject(UUID endpointId, @Nullable String subject);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Invitation> findLockedByStateHash(byte[] stateHash);

    @Query(nativeQuery = true, value = """
            select unnest(allowed_origins) from instance where tenant_id = :tenantId and name = :instance""")
    List<String> allowedOrigins(UUID tenantId, String instance);

    @Modifying
    @Query(nativeQuery = true, value = """
            delete from invitation where id = any (array(
                select id from invitation where expires_at <= :now
                order by expires_at limit :batch for update skip locked))""")
    int deleteExpired(Instant now, int batch);
}
