package dev.holdpoint.endpoint;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.endpoint.oauth.Terms;
import dev.holdpoint.store.Ids;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An invitation to sign in to one endpoint, for one subject or for the shared credential. */
@Entity
@SuppressWarnings("UnusedVariable") // Queries read the expiry and the hash.
class Invitation {

    private static final String TERMS = "endpoint.invitation";
    private static final String ATTEMPT = "endpoint.sign-in";
    /** A day more than an input request can wait. */
    private static final Duration LIFE = Duration.ofDays(8);

    @Id
    private UUID id;
    @ManyToOne(optional = false)
    private Endpoint endpoint;
    private @Nullable String subject;
    private byte[] sealedTerms = {};
    private Instant expiresAt = Instant.EPOCH;
    private byte @Nullable [] stateHash;
    private byte @Nullable [] sealedAttempt;

    @SuppressWarnings("NullAway.Init") // JPA fills the fields.
    Invitation() {}

    Invitation(Endpoint endpoint, @Nullable String subject) {
        this.id = Ids.next();
        this.endpoint = endpoint;
        this.subject = subject;
    }

    UUID id() {
        return id;
    }

    EndpointRef endpoint() {
        return endpoint.ref();
    }

    @Nullable
    String subject() {
        return subject;
    }

    Terms terms(Seals seals) {
        return seals.open(endpoint(), TERMS, id, sealedTerms, Terms.class);
    }

    void offer(Terms terms, Seals seals, Instant now) {
        sealedTerms = seals.seal(endpoint(), TERMS, id, terms);
        expiresAt = now.plus(LIFE);
    }

    /** Takes the place of an earlier attempt. */
    void begin(SignInAttempt attempt, Seals seals) {
        stateHash = SignInAttempt.hash(attempt.flow().state());
        sealedAttempt = seals.seal(endpoint(), ATTEMPT, id, attempt);
    }

    SignInAttempt takeAttempt(Seals seals) {
        var attempt = seals.open(endpoint(), ATTEMPT, id, requireNonNull(sealedAttempt), SignInAttempt.class);
        stateHash = null;
        sealedAttempt = null;
        return attempt;
    }
}
