package dev.holdpoint.endpoint;

import dev.holdpoint.api.Names;
import dev.holdpoint.api.Page;
import dev.holdpoint.api.Paging;
import dev.holdpoint.api.Problem;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Scope;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The endpoints of each instance. */
@Component
public class Endpoints {

    record Registered(EndpointView endpoint, boolean created) {}

    private final EndpointRepository repository;
    private final Seals seals;
    private final Audit audit;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;

    Endpoints(EndpointRepository repository, Seals seals, Audit audit, ApplicationEventPublisher publisher,
            Clock clock) {
        this.repository = repository;
        this.seals = seals;
        this.audit = audit;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** By name, without their URLs. */
    public List<EndpointView> all(UUID tenantId, String instance) {
        return repository
                .findByTenantIdAndInstanceAndNameGreaterThanOrderByName(tenantId, instance, "", Limit.unlimited())
                .stream().map(endpoint -> endpoint.view(seals, false)).toList();
    }

    Page<EndpointView> list(Access access, Paging paging) {
        return Pages.read(paging,
                limit -> repository.findByTenantIdAndInstanceAndNameGreaterThanOrderByName(access.tenantId(),
                        access.instance(), Pages.afterName(paging), limit),
                endpoint -> view(access, endpoint), EndpointView::name);
    }

    EndpointView read(Access access, String name) {
        return view(access, find(access, name).orElseThrow(Endpoints::notFound));
    }

    @Transactional
    Registered register(Access access, String name, EndpointSettings settings) {
        lockName(access.tenantId(), access.instance(), Names.require("endpoint", name));
        Endpoint existing = find(access, name).orElse(null);
        String given = settings.givenUrl();
        URI url = existing != null && given.equals(ServerUrl.shown(existing.url(seals)))
                ? existing.url(seals)
                : ServerUrl.parse(given);
        boolean sameUrl = existing != null && existing.url(seals).equals(url);
        Endpoint endpoint = existing != null && sameUrl ? existing : create(access, name, url);
        endpoint.configure(settings, clock.instant());
        if (existing != null && !sameUrl) {
            retire(access, existing);
        }
        repository.save(endpoint);
        audit.record(endpoint.ref(), existing == null ? "endpoint.created" : "endpoint.changed",
                access.caller().actor(), null, null, existing == null ? Map.of() : Map.of("urlChanged", !sameUrl));
        return new Registered(view(access, endpoint), existing == null);
    }

    @Transactional
    void delete(Access access, String name) {
        lockName(access.tenantId(), access.instance(), name);
        Endpoint endpoint = find(access, name).orElseThrow(Endpoints::notFound);
        retire(access, endpoint);
        audit.record(endpoint.ref(), "endpoint.deleted", access.caller().actor(), null, null, Map.of());
    }

    EndpointRef require(Access access, String name) {
        return find(access, name).orElseThrow(Endpoints::notFound).ref();
    }

    /** Every change to an endpoint or its rows holds this lock, so that two PUTs never both insert. */
    EndpointRef lock(Access access, String name) {
        lockName(access.tenantId(), access.instance(), name);
        return require(access, name);
    }

    /** Empty if the endpoint has been retired meanwhile. */
    Optional<Endpoint> lock(EndpointRef endpoint) {
        lockName(endpoint.tenantId(), endpoint.instance(), endpoint.name());
        return repository.findById(endpoint.id());
    }

    static Problem notFound() {
        return Problem.notFound("This instance has no such endpoint. Register it with PUT .../mcp/endpoints/{name}.");
    }

    private Endpoint create(Access access, String name, URI url) {
        var ref = new EndpointRef(access.tenantId(), access.instance(), name, Ids.next());
        return new Endpoint(ref, seals.sealUrl(ref, url), clock.instant());
    }

    private void retire(Access access, Endpoint endpoint) {
        EndpointRef ref = endpoint.ref();
        publisher.publishEvent(
                new EndpointRetired(ref.tenantId(), ref.instance(), ref.name(), ref.id(), access.caller().actor()));
        repository.delete(endpoint);
        // Hibernate would otherwise insert the successor first, under the same name.
        repository.flush();
    }

    private void lockName(UUID tenantId, String instance, String name) {
        repository.lock("endpoint/" + tenantId + "/" + instance + "/" + name);
    }

    private Optional<Endpoint> find(Access access, String name) {
        return repository.findByTenantIdAndInstanceAndName(access.tenantId(), access.instance(), name);
    }

    private EndpointView view(Access access, Endpoint endpoint) {
        return endpoint.view(seals, access.has(Scope.MANAGE));
    }
}
