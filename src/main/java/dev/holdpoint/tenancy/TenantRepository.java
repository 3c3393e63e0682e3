package dev.holdpoint.tenancy;

import java.util.List;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface TenantRepository extends JpaRepository<Tenant, UUID> {

    List<Tenant> findByIdGreaterThanOrderById(UUID after, Limit limit);
}
