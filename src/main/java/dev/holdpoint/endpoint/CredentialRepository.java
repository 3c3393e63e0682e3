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

    @Query("""
            select c from Credential c
            where c.endpointId = :endpointId and (:subject is null or c.subject = :subject) and c.id > :after
            order by c.id""")
    List<Credential> list(UUID endpointId, @Nullable String subject, UUID after, Limit limit);
}
