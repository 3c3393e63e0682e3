package dev.holdpoint.endpoint;

import dev.holdpoint.vault.Vault;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns a stored credential into the headers of a request. */
@Component
class Connections {

    static final Connection GONE = new Connection.Unusable("credential_missing",
            "The credential that this call began with has been deleted. Set a credential and make a new call.");

    private final Seals seals;
    private final Authorizations authorizations;

    Connections(Seals seals, Authorizations authorizations) {
        this.seals = seals;
        this.authorizations = authorizations;
    }

    Connection open(Standing standing) {
        StoredCredential credential = standing.credential();
        if (credential == null) {
            boolean gone = standing.inquiry().pinned() && standing.inquiry().credentialId() != null;
            return gone ? GONE : new Connection.Ready(standing.targetWithoutCredential());
        }
        try {
            Secret secret = seals.open(standing.endpoint(), credential);
            return secret.usesOAuth() ? authorizations.open(standing, secret) : standing.ready(secret);
        } catch (Vault.Unreadable _) {
            return new Connection.Unusable("credential_unreadable",
                    "The endpoint's stored credential is damaged and cannot be decrypted. Set it again.");
        }
    }

    /** Null if there is no credential, or it is damaged. */
    @Nullable
    Secret stored(Standing standing) {
        StoredCredential credential = standing.credential();
        try {
            return credential == null ? null : seals.open(standing.endpoint(), credential);
        } catch (Vault.Unreadable _) {
            return null;
        }
    }
}
