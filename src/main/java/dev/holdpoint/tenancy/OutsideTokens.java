package dev.holdpoint.tenancy;

import java.time.Instant;
import java.util.Optional;

/** Checks bearer tokens that somebody else issued. */
public interface OutsideTokens {

    /** The caller's {@code keyId} is that of the key from {@link Keys#standIn}. */
    record Verified(Caller caller, Instant expiresAt) {}

    /** Empty if the token is not of this kind. One that is, and is not valid, is refused with a problem. */
    Optional<Verified> verify(Secret bearer);
}
