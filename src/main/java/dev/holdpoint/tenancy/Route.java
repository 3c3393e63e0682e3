package dev.holdpoint.tenancy;

import dev.holdpoint.api.Names;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/**
 * What a path means for access, known before any controller is chosen.
 *
 * @param instance the instance that the path names, if that is a possible name
 */
record Route(Audience audience, @Nullable String instance) {

    enum Audience {
        /** Pages, scripts and sign-in. A controller here asks for a {@link Caller} if it needs one. */
        ANYONE,
        OPERATOR,
        /** Keys and console sessions. */
        TENANT,
        /** Browser tokens as well. */
        SUBJECT
    }

    static Route of(HttpServletRequest request) {
        // Decoded, like the segments that controllers are matched on. The firewall has refused dot segments.
        String[] path = request.getServletPath().split("/", 7);
        if (has(path, 1, "mcp")) {
            return new Route(Audience.TENANT, nameAt(path, 2));
        }
        if (!has(path, 1, "v1") || has(path, 2, "session")) {
            return new Route(Audience.ANYONE, null);
        }
        if (!has(path, 2, "instances")) {
            return new Route(has(path, 2, "tenants") ? Audience.OPERATOR : Audience.TENANT, null);
        }
        boolean inbox = has(path, 4, "mcp") && (has(path, 5, "input-requests") || has(path, 5, "sign-ins"));
        return new Route(inbox ? Audience.SUBJECT : Audience.TENANT, nameAt(path, 3));
    }

    private static boolean has(String[] path, int index, String segment) {
        return index < path.length && path[index].equals(segment);
    }

    private static @Nullable String nameAt(String[] path, int index) {
        return index < path.length && Names.isValid(path[index]) ? path[index] : null;
    }
}
