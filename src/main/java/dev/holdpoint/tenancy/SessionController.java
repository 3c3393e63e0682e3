package dev.holdpoint.tenancy;

import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Identity.Kind;
import dev.holdpoint.tenancy.Sessions.Session;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Console session", description = "The session's cookie stands for a key on every route. With it, a request"
        + " that changes something needs the header `X-CSRF-Token`.")
@RestController
class SessionController {

    private static final Duration LINK_LIFETIME = Duration.ofMinutes(15);

    record SessionProof(@Nullable Secret apiKey, @Nullable Secret link) {}

    record ConsoleLink(String url, Instant expiresAt) {

        @Override
        public String toString() {
            return "ConsoleLink";
        }
    }

    private final Sessions sessions;
    private final Identities identities;
    private final Tokens tokens;
    private final CrossOrigin crossOrigin;
    private final PublicUrl publicUrl;

    SessionController(Sessions sessions, Identities identities, Tokens tokens, CrossOrigin crossOrigin,
            PublicUrl publicUrl) {
        this.sessions = sessions;
        this.identities = identities;
        this.tokens = tokens;
        this.crossOrigin = crossOrigin;
        this.publicUrl = publicUrl;
    }

    @Operation(summary = "Sign in with an API key or a one-time link")
    @SecurityRequirements
    @PostMapping("/v1/session")
    Session createSession(@RequestBody SessionProof proof, HttpServletRequest request, HttpServletResponse response) {
        // Another site must not sign this browser in to a tenant of its own choosing.
        crossOrigin.require(request, List.of());
        return sessions.open(prove(proof).caller(), request, response);
    }

    @Operation(summary = "Say who is signed in")
    @SecurityRequirements
    @GetMapping("/v1/session")
    Session readSession(HttpServletRequest request) {
        return sessions.current(request);
    }

    @Operation(summary = "Sign out")
    @SecurityRequirements
    @DeleteMapping("/v1/session")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteSession(HttpServletRequest request, HttpServletResponse response) {
        sessions.close(request, response);
    }

    @Operation(summary = "Create a link that signs one browser in to the console, with the caller's API key")
    @PostMapping("/v1/console-links")
    @ResponseStatus(HttpStatus.CREATED)
    ConsoleLink createConsoleLink(Identity identity) {
        // Otherwise a session could renew itself for ever.
        if (identity.expiresAt() != null) {
            throw new Problem(HttpStatus.FORBIDDEN, "api_key_required", "Only an API key can make a console link.");
        }
        Tokens.IssuedToken link = tokens.issue(Kind.LINK, identity.caller(), LINK_LIFETIME);
        // A fragment reaches no server's log, and no link preview can use it up.
        return new ConsoleLink(publicUrl.resolve("/console#link=" + link.token().text()), link.expiresAt());
    }

    private Identity prove(SessionProof proof) {
        Secret key = proof.apiKey();
        Secret link = proof.link();
        if (key != null && link == null) {
            return identities.find(key, null).filter(found -> found.kind() == Kind.KEY)
                    .orElseThrow(() -> new Problem(HttpStatus.UNAUTHORIZED, "invalid_key",
                            "That is not a tenant's API key, or it was revoked. Such a key begins with hpk_."));
        }
        if (link != null && key == null) {
            return identities.find(link, null).filter(found -> found.kind() == Kind.LINK && tokens.revoke(link))
                    .orElseThrow(() -> new Problem(HttpStatus.UNAUTHORIZED, "invalid_link",
                            "That link was used already, or has expired. Make a new one, or sign in with an API key."));
        }
        throw Problem.badRequest("Send either 'apiKey' or 'link'.");
    }
}
