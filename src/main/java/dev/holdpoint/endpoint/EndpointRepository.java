package dev.holdpoint.endpoint;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface EndpointRepository extends JpaRepository<Endpoint, UUID> {

    Optional<Endpoint> findByTenantIdAndInstanceAndName(UUID tenantId, String instance, String name);

    List<Endpoint> findByTenantIdAndInstanceAndNameGreaterThanOrderByName(UUID tenantId, String instance, String after,
            Limit limit);

    /** Locks a name until the transaction ends, whether or not it has a row. */
    @Query(nativeQuery = true, value = "select 1 from pg_advisory_xact_lock(hashtextextended(:name, 0))")
    int lock(String name);
}
