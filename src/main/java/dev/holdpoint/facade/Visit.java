package dev.holdpoint.facade;

import dev.holdpoint.api.Names;
import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Caller;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Who came to which door.
 *
 * @param access reaches only the subject that the request names, since a model may write any call id
 * @param endpoint null on the path that has every endpoint's tools
 * @param continuations whether a model may answer a server's questions
 * @param stillAdmitted false once the key has been revoked
 */
record Visit(Access access, @Nullable String endpoint, @Nullable String conversation, boolean continuations,
        @Nullable String traceparent, BooleanSupplier stillAdmitted) {

    private static final String SEPARATOR = "__";

    /** A tool at its endpoint. */
    record Address(String endpoint, String tool) {}

    static Access narrowed(Access access, @Nullable String subject) {
        Caller key = access.caller();
        return new Access(new Caller(key.tenantId(), key.keyId(), key.scopes(), key.instance(), access.subject(subject),
                key.conversation(), key.browser(), key.actor()), access.instance());
    }

    @Nullable
    String subject() {
        return access.caller().subject();
    }

    Inquiry about(String name) {
        return new Inquiry(access.tenantId(), access.instance(), name, null, subject(), conversation, false, null);
    }

    boolean reaches(String name) {
        return endpoint == null || endpoint.equals(name);
    }

    String nameOf(String at, String tool) {
        return endpoint == null ? at + SEPARATOR + tool : tool;
    }

    /** An endpoint's name has no underscore, so the first separator ends it. */
    Address addressOf(String name) {
        if (endpoint != null) {
            return new Address(endpoint, name);
        }
        int end = name.indexOf(SEPARATOR);
        if (end < 0 || !Names.isValid(name.substring(0, end))) {
            throw Refusal.invalidParams("There is no such tool. On this path a tool is named <endpoint>__<tool>.");
        }
        return new Address(name.substring(0, end), name.substring(end + SEPARATOR.length()));
    }

    /** A visit without a subject must not reach the calls of those who have one. */
    void requireOwn(String at, @Nullable String subject) {
        if (!Objects.equals(subject, subject()) || !reaches(at)) {
            throw Problem.notFound("No such call is within this key's reach.");
        }
    }
}
