package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Identity.Kind;
import dev.holdpoint.tenancy.Route.Audience;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Decides whether a request may go on to its controller, and as whom. Scopes are the controller's to check. */
@Component
class Admission {

    private final OperatorKey operatorKey;
    private final Callers callers;
    private final SessionCookie cookie;
    private final CrossOrigin crossOrigin;
    private final RequestRate rate;

    Admission(OperatorKey operatorKey, Callers callers, SessionCookie cookie, CrossOrigin crossOrigin,
            RequestRate rate) {
        this.operatorKey = operatorKey;
        this.callers = callers;
        this.cookie = cookie;
        this.crossOrigin = crossOrigin;
        this.rate = rate;
    }

    void requireOperator(HttpServletRequest request) {
        if (operatorKey.isPresentedBy(request)) {
            return;
        }
        String detail = "This route takes the operator key. The service says where that is when it starts.";
        throw callers.find(request, null).isPresent()
                ? new Problem(HttpStatus.FORBIDDEN, "operator_only", detail)
                : new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated", detail);
    }

    Identity require(HttpServletRequest request, Route route) {
        return identify(request, route).orElseThrow(() -> refusal(request));
    }

    Optional<Identity> identify(HttpServletRequest request, Route route) {
        Optional<Identity> identity = callers.find(request, route.instance());
        identity.ifPresent(found -> check(request, route, found));
        return identity;
    }

    static Problem suspended() {
        return new Problem(HttpStatus.FORBIDDEN, "tenant_suspended",
                "This tenant is suspended. Ask the operator to lift that.");
    }

    private void check(HttpServletRequest request, Route route, Identity identity) {
        Caller caller = identity.caller();
        if (identity.suspended()) {
            throw suspended();
        }
        if (route.instance() != null && !caller.reaches(route.instance())) {
            throw Access.noSuchInstance();
        }
        if (caller.browser() && route.audience() == Audience.TENANT) {
            throw new Problem(HttpStatus.FORBIDDEN, "missing_scope",
                    "A browser token only lists and answers input requests. Use an API key, from your server.");
        }
        crossOrigin.require(request, identity.kind() == Kind.SESSION ? List.of() : identity.origins());
        rate.admit(caller.tenantId());
    }

    private Problem refusal(HttpServletRequest request) {
        if (operatorKey.isPresentedBy(request)) {
            return new Problem(HttpStatus.FORBIDDEN, "tenant_key_required",
                    "The operator key only manages tenants. Use the 'apiKey' that POST /v1/tenants returned.");
        }
        if (Secret.bearerOf(request).isPresent()) {
            return new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                    "The key or token is unknown, revoked or expired. Get a new one.");
        }
        if (cookie.read(request).filter(session -> SessionCookie.mayBeForged(request, session)).isPresent()) {
            return SessionCookie.forged();
        }
        return new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                "Send the header Authorization: Bearer <key>, or sign in to the console.");
    }
}
