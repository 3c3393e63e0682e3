package dev.holdpoint.endpoint;

import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface CredentialRepository extends CrudRepository<Credential, UUID> {

    /** A null subject finds the shared credential. */
    Optional<Credential> findByEndpointIdAndSubject(UUID endpointId, @Nullable String subject);

    /** Keeps a renewal from writing between our read and our write, which would give two secrets one version. */
    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Optional<Credential> findLockedByEndpointIdAndSubject(UUID endpointId, @Nullable String subject);

    /** A null subject lists them all. */
    default List<Credential> list(UUID endpointId, @Nullable String subject, UUID after, Limit limit) {
        return subject == null
                ? listAll(endpointId, after, limit.max())
                : findByEndpointIdAndSubjectAndIdGreaterThan(endpointId, subject, after);
    }

    /** Phrased so that only the right index fits. With "=" the planner may walk the primary key through other endpoints. */
    @Query(nativeQuery = true, value = """
            select * from credential where (endpoint_id, id) > (:endpointId, :after) and endpoint_id <= :endpointId
            order by endpoint_id, id limit :limit""")
    List<Credential> listAll(UUID endpointId, UUID after, int limit);

    List<Credential> findByEndpointIdAndSubjectAndIdGreaterThan(UUID endpointId, String subject, UUID after);
}
