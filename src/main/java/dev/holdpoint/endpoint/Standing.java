package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Target;
import dev.holdpoint.protocol.Revision;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the database said, at one moment, about one subject's use of one tool. */
public final class Standing {

    record Settings(URI url, @Nullable Revision pin, Rerun rerun, Set<String> enabled, Duration timeout) {}

    private final Inquiry inquiry;
    private final EndpointRef endpoint;
    private final Settings settings;
    private final Consent consent;
    private final Predicate<JsonNode> remembered;
    private final @Nullable StoredCredential credential;
    private final Connections connections;

    Standing(Inquiry inquiry, EndpointRef endpoint, Settings settings, Consent consent, Predicate<JsonNode> remembered,
            @Nullable StoredCredential credential, Connections connections) {
        this.inquiry = inquiry;
        this.endpoint = endpoint;
        this.settings = settings;
        this.consent = consent;
        this.remembered = remembered;
        this.credential = credential;
        this.connections = connections;
    }

    public UUID endpointId() {
        return endpoint.id();
    }

    public String host() {
        return ServerUrl.host(settings.url());
    }

    public Rerun rerun() {
        return settings.rerun();
    }

    public Set<String> enabled() {
        return settings.enabled();
    }

    /** Null if there is none, or only an OAuth client that nobody has signed in with. */
    public @Nullable UUID credentialId() {
        Secret secret = secret();
        return credential == null || (secret != null && secret.awaitsSignIn()) ? null : credential.id();
    }

    public boolean hasOwnRule() {
        return consent.own() != null;
    }

    /** Needs no definition, so a denied call never reaches the server. */
    public boolean isDenied() {
        return consent.effect(null) == Effect.DENY;
    }

    /** The tool's own rule, else {@code *}, else ask. {@code *: allow} does not cover a destructive tool. */
    public Effect effect(@Nullable JsonNode definition) {
        return consent.effect(definition);
    }

    /** Whether a remembered approval covers this subject, conversation and definition. */
    public boolean remembers(JsonNode definition) {
        return remembered.test(definition);
    }

    /** Opens the credential. This may refresh an OAuth token, so it does not belong in a transaction. */
    public Connection connect() {
        return connections.open(this);
    }

    /** For a release: it never refreshes or fails, and has no headers if the credential is gone. */
    public Target targetAsStored() {
        Secret secret = secret();
        return target(secret == null ? Map.of() : secret.headers(), credentialId());
    }

    Connection ready(Secret secret) {
        return new Connection.Ready(target(secret.headers(), credentialId()));
    }

    Target targetWithoutCredential() {
        return target(Map.of(), null);
    }

    private Target target(Map<String, String> headers, @Nullable UUID credentialId) {
        return new Target(endpoint.id(), settings.url(), settings.pin(), settings.enabled(), settings.timeout(),
                headers, credentialId, inquiry.subject(), inquiry.conversation(), Target.Renewal.NONE);
    }

    Inquiry inquiry() {
        return inquiry;
    }

    EndpointRef endpoint() {
        return endpoint;
    }

    public URI url() {
        return settings.url();
    }

    @Nullable
    StoredCredential credential() {
        return credential;
    }

    @Nullable
    Secret secret() {
        return connections.stored(this);
    }
}
