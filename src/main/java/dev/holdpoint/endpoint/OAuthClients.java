package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.endpoint.oauth.AuthorizationServer;
import dev.holdpoint.endpoint.oauth.ClientSettings;
import dev.holdpoint.endpoint.oauth.Grant;
import dev.holdpoint.endpoint.oauth.OAuthClient;
import dev.holdpoint.endpoint.oauth.OAuthFailure;
import dev.holdpoint.endpoint.oauth.Registrar;
import dev.holdpoint.endpoint.oauth.Terms;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.PublicUrl;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Chooses who we are to an authorization server: pre-registered, else by a metadata document, else registered now. */
@Component
class OAuthClients {

    static final String CALLBACK = "/sign-in/callback";
    static final String DOCUMENT = "/sign-in/client.json";

    private static final String PURPOSE = "endpoint.oauth-client";
    /** A grant keeps its client, so one that is about to expire is of no use for a new sign-in. */
    private static final Duration MIN_LIFE = Duration.ofHours(1);

    /** The settings that apply, and the subject of the credential that holds them. */
    private record Source(@Nullable String subject, ClientSettings settings) {}

    private final Keyring keyring;
    private final Registrar registrar;
    private final Seals seals;
    private final JdbcClient jdbc;
    private final PublicUrl publicUrl;
    private final SignInSettings signIn;
    private final Clock clock;

    OAuthClients(Keyring keyring, Registrar registrar, Seals seals, JdbcClient jdbc, PublicUrl publicUrl,
            SignInSettings signIn, Clock clock) {
        this.keyring = keyring;
        this.registrar = registrar;
        this.seals = seals;
        this.jdbc = jdbc;
        this.publicUrl = publicUrl;
        this.signIn = signIn;
        this.clock = clock;
    }

    /** For a sign-in: the subject's own settings, else the shared credential's. */
    ClientSettings settings(EndpointRef endpoint, @Nullable String subject) {
        return source(endpoint, subject).settings();
    }

    /** Fails now, rather than after a person has been asked, if a sign-in on these terms cannot work. */
    void requirePossible(ClientSettings settings, AuthorizationServer server) {
        server.requireSignIn();
        if (known(settings, server).isEmpty()
                && (settings.clientId() != null || server.registrationEndpoint() == null)) {
            throw new OAuthFailure("oauth_client_required", ("The endpoint has no OAuth client for this authorization "
                    + "server, and cannot register one. Register one there with the redirect URI %s, and set its "
                    + "clientId and clientSecret as an oauth credential.").formatted(publicUrl.resolve(CALLBACK)));
        }
    }

    OAuthClient forSignIn(EndpointRef endpoint, @Nullable String subject, Terms terms) {
        Source source = source(endpoint, subject);
        requirePossible(source.settings(), terms.server());
        if (!source.settings().boundTo(terms.server()).equals(source.settings())) {
            keyring.bindClient(endpoint, source.subject(), terms.server());
        }
        return known(source.settings(), terms.server()).or(() -> registered(endpoint, terms))
                .orElseGet(() -> register(endpoint, terms));
    }

    /** The grant's own client, with the secret that the tenant has now if it is a pre-registered one. */
    OAuthClient forRefresh(EndpointRef endpoint, @Nullable String subject, Grant grant) {
        return settings(endpoint, subject).preRegistered(grant.terms().server())
                .filter(client -> client.id().equals(grant.client().id())).orElse(grant.client());
    }

    /** The next sign-in registers anew. Grants are not affected, since each keeps its client. */
    void forgetRegistrations(EndpointRef endpoint) {
        jdbc.sql("delete from oauth_client where endpoint_id = ?").param(endpoint.id()).update();
    }

    ObjectNode document() {
        return Registrar.metadata(publicUrl.resolve(CALLBACK)).put("client_id", publicUrl.resolve(DOCUMENT));
    }

    private Source source(EndpointRef endpoint, @Nullable String subject) {
        ClientSettings own = keyring.secret(endpoint, subject).filter(Secret::takesSignIn).map(Secret::client)
                .orElse(null);
        if (own == null && subject != null) {
            return source(endpoint, null);
        }
        return new Source(subject, requireNonNullElse(own, ClientSettings.NONE));
    }

    private Optional<OAuthClient> known(ClientSettings settings, AuthorizationServer server) {
        if (settings.clientId() != null) {
            return settings.preRegistered(server);
        }
        String ours = signIn.metadataDocument() && publicUrl.isSecure() ? publicUrl.resolve(DOCUMENT) : null;
        return Optional.ofNullable(settings.clientMetadataUrl() != null ? settings.clientMetadataUrl() : ours)
                .filter(_ -> server.takesMetadataDocuments()).map(OAuthClient::describedAt);
    }

    private Optional<OAuthClient> registered(EndpointRef endpoint, Terms terms) {
        return jdbc.sql("select id, sealed from oauth_client where endpoint_id = ? and registration = ?")
                .params(endpoint.id(), key(endpoint, terms))
                .query((row, _) -> Map.entry(row.getObject("id", UUID.class), row.getBytes("sealed"))).optional()
                .map(row -> seals.open(endpoint, PURPOSE, row.getKey(), row.getValue(), OAuthClient.class))
                .filter(client -> client.expiresAt() == null
                        || clock.instant().plus(MIN_LIFE).isBefore(client.expiresAt()));
    }

    private OAuthClient register(EndpointRef endpoint, Terms terms) {
        OAuthClient client = registrar.register(terms, publicUrl.resolve(CALLBACK));
        UUID id = Ids.next();
        jdbc.sql("""
                insert into oauth_client (id, endpoint_id, registration, sealed)
                select ?, id, ?, ? from endpoint where id = ? for key share
                on conflict (endpoint_id, registration) do update set id = excluded.id, sealed = excluded.sealed""")
                .params(id, key(endpoint, terms), seals.seal(endpoint, PURPOSE, id, client), endpoint.id()).update();
        return client;
    }

    private byte[] key(EndpointRef endpoint, Terms terms) {
        return seals.fingerprint(endpoint, Json.MAPPER.valueToTree(
                List.of(terms.server().issuer(), publicUrl.resolve(CALLBACK), new TreeSet<>(terms.scopes()))));
    }
}
