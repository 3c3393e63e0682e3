package dev.holdpoint.endpoint;

import dev.holdpoint.api.Problem;
import dev.holdpoint.endpoint.oauth.OAuthFailure;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.PublicUrl;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.WebUtils;
import tools.jackson.databind.node.ObjectNode;

/** What a browser sees of a sign-in. Only the proof needs a key, token or session. */
@Tag(name = "Credentials")
@RestController
class SignInController {

    record Proof(@Nullable Boolean onBehalf) {}

    record Departure(String authorizationUrl) {

        @Override
        public String toString() {
            return "Departure";
        }
    }

    private final SignIns signIns;
    private final Invitations invitations;
    private final OAuthClients clients;
    private final PublicUrl publicUrl;

    SignInController(SignIns signIns, Invitations invitations, OAuthClients clients,
            PublicUrl publicUrl) {
        this.signIns = signIns;
        this.invitations = invitations;
        this.clients = clients;
        this.publicUrl = publicUrl;
    }

    @Hidden
    @GetMapping("/sign-in/{id}")
    ResponseEntity<String> startPage(@PathVariable UUID id) {
        return page(() -> {
            Invitation invitation = invitations.require(id);
            return SignInPages.start(invitation.subject() == null,
                    invitations.trustedOrigins(invitation));
        });
    }

    @Operation(summary = "Prove the subject of a sign-in, as its start page does")
    @PostMapping("/sign-in/{id}")
    ResponseEntity<Departure> beginSignIn(@PathVariable UUID id, Caller caller, @RequestBody Proof proof) {
        SignInAttempt attempt = upstream(() -> signIns.begin(id, caller, Boolean.TRUE.equals(proof.onBehalf())));
        // Lax, because the callback is a navigation from the authorization server's site.
        var cookie = ResponseCookie.from(cookieName(id), attempt.cookie()).path("/").maxAge(SignInAttempt.LIFE)
                .httpOnly(true).secure(publicUrl.isSecure()).sameSite("Lax").build();
        return ResponseEntity.ok().header(HttpHeaders.SET_COOKIE, cookie.toString())
                .body(new Departure(attempt.flow().authorizationUrl()));
    }

    @Hidden
    @GetMapping(OAuthClients.CALLBACK)
    ResponseEntity<String> callback(@RequestParam MultiValueMap<String, String> parameters,
            HttpServletRequest request) {
        return page(() -> {
            signIns.finish(parameters, id -> {
                Cookie cookie = WebUtils.getCookie(request, cookieName(id));
                return cookie == null ? null : cookie.getValue();
            });
            return SignInPages.connected();
        });
    }

    @Hidden
    @GetMapping(OAuthClients.DOCUMENT)
    ObjectNode clientMetadata() {
        return clients.document();
    }

    @Hidden
    @GetMapping(path = "/sign-in/page.js", produces = "text/javascript;charset=UTF-8")
    String script() {
        return SignInPages.SCRIPT;
    }

    @Hidden
    @GetMapping(path = "/sign-in/page.css", produces = "text/css;charset=UTF-8")
    String style() {
        return SignInPages.STYLE;
    }

    /** The prefix keeps a sibling domain from planting the cookie. */
    private String cookieName(UUID id) {
        return (publicUrl.isSecure() ? "__Host-" : "") + "holdpoint-sign-in-" + id;
    }

    private static ResponseEntity<String> page(Supplier<ResponseEntity<String>> step) {
        try {
            return upstream(step);
        } catch (Problem problem) {
            return SignInPages.refused(problem);
        }
    }

    private static <T> T upstream(Supplier<T> step) {
        try {
            return step.get();
        } catch (OAuthFailure failure) {
            // Not a 502, whose body some proxies replace with their own.
            throw new Problem(HttpStatus.FAILED_DEPENDENCY, failure.code(), failure.fault().message());
        }
    }
}
