package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.api.Texts;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A controller argument on a route with {@code {instance}}: the instance exists and the caller reaches it. */
public record Access(Caller caller, String instance) {

    public UUID tenantId() {
        return caller.tenantId();
    }

    public boolean has(Scope scope) {
        return caller.has(scope);
    }

    public void requireAny(Scope... scopes) {
        caller.requireAny(scopes);
    }

    /** The subject that the caller is bound to, or else the one that it named. */
    public @Nullable String subject(@Nullable String named) {
        return caller.subject() != null ? caller.subject() : Texts.optional("subject", named, Caller.MAX_ID_LENGTH);
    }

    /** The conversation that the caller is bound to, or else the one that it named. */
    public @Nullable String conversation(@Nullable String named) {
        return caller.conversation() != null
                ? caller.conversation()
                : Texts.optional("conversation", named, Caller.MAX_ID_LENGTH);
    }

    public boolean sees(@Nullable String subject, @Nullable String conversation) {
        return (caller.subject() == null || caller.subject().equals(subject))
                && (caller.conversation() == null || caller.conversation().equals(conversation));
    }

    static Problem noSuchInstance() {
        return Problem.notFound("This key reaches no instance of that name. GET /v1/instances lists those that it does,"
                + " and PUT /v1/instances/{instance} creates one.");
    }
}
