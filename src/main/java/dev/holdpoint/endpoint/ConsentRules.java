package dev.holdpoint.endpoint;

import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.ConsentRule.RuleView;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedQuery;
import dev.holdpoint.tenancy.Access;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The rules that say which of an endpoint's tools run at once, need an approval or never run. */
@Component
class ConsentRules {

    private final KeyedQuery<UUID, Map.Entry<String, Effect>> ofEndpoint;
    private final ConsentRuleRepository repository;
    private final Endpoints endpoints;
    private final Audit audit;
    private final Clock clock;

    ConsentRules(JdbcTemplate jdbc, ConsentRuleRepository repository, Endpoints endpoints, Audit audit, Clock clock) {
        ofEndpoint = new KeyedQuery<>(jdbc, Columns.<UUID>none().uuid("endpoint_id", id -> id),
                "select tool, effect from consent_rule where endpoint_id = k.endpoint_id order by tool",
                (row, _) -> Map.entry(row.getString("tool"), Effect.valueOf(row.getString("effect"))));
        this.repository = repository;
        this.endpoints = endpoints;
        this.audit = audit;
        this.clock = clock;
    }

    /** The consent of each tool, by its name. */
    Function<String, Consent> of(UUID endpointId) {
        Map<String, Effect> effects = effects(endpointId);
        Effect wildcard = effects.remove(Consent.WILDCARD);
        return tool -> new Consent(effects.get(tool), wildcard);
    }

    Map<String, Effect> effects(UUID endpointId) {
        var effects = new LinkedHashMap<String, Effect>();
        ofEndpoint.list(endpointId).forEach(rule -> effects.put(rule.getKey(), rule.getValue()));
        return effects;
    }

    Page<RuleView> list(Access access, String name, Paging paging) {
        UUID endpointId = endpoints.require(access, name).id();
        return Pages.read(paging, limit -> repository.findByEndpointIdAndToolGreaterThanOrderByTool(endpointId,
                Pages.afterName(paging), limit), ConsentRule::view, RuleView::tool);
    }

    RuleView read(Access access, String name, String tool) {
        return require(endpoints.require(access, name), tool).view();
    }

    @Transactional
    RuleView set(Access access, String name, String tool, Effect effect) {
        EndpointRef endpoint = endpoints.lock(access, name);
        ConsentRule rule = repository.findByEndpointIdAndTool(endpoint.id(), tool)
                .orElseGet(() -> new ConsentRule(endpoint.id(), tool));
        rule.set(effect, clock.instant());
        repository.save(rule);
        changed(access, endpoint, tool, effect.id());
        return rule.view();
    }

    @Transactional
    void delete(Access access, String name, String tool) {
        EndpointRef endpoint = endpoints.lock(access, name);
        repository.delete(require(endpoint, tool));
        changed(access, endpoint, tool, "none");
    }

    private void changed(Access access, EndpointRef endpoint, String tool, String effect) {
        audit.record(endpoint, "consent.changed", access.caller().actor(), tool, null, Map.of("effect", effect));
    }

    private ConsentRule require(EndpointRef endpoint, String tool) {
        return repository.findByEndpointIdAndTool(endpoint.id(), tool)
                .orElseThrow(() -> Problem.notFound("The endpoint has no consent rule for that tool."));
    }
}
