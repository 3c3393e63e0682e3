package dev.holdpoint.endpoint;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.domain.Limit;
import org.springframework.data.repository.CrudRepository;

interface ConsentRuleRepository extends CrudRepository<ConsentRule, UUID> {

    Optional<ConsentRule> findByEndpointIdAndTool(UUID endpointId, String tool);

    List<ConsentRule> findByEndpointIdAndToolGreaterThanOrderByTool(UUID endpointId, String after, Limit limit);
}
