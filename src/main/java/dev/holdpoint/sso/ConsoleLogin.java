package dev.holdpoint.sso;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import dev.holdpoint.api.Problem;
import dev.holdpoint.tenancy.Caller;
import dev.holdpoint.tenancy.PublicUrl;
import dev.holdpoint.tenancy.Sessions;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** The authorization code flow with PKCE. Each tenant has its own callback, so no provider can pass for another. */
@Hidden
@Controller
class ConsoleLogin {

    private static final Logger log = LoggerFactory.getLogger(ConsoleLogin.class);

    private final Providers providers;
    private final ProviderClient client;
    private final JwtCheck check;
    private final LoginCookie cookie;
    private final Sessions sessions;
    private final PublicUrl publicUrl;

    ConsoleLogin(Providers providers, ProviderClient client, JwtCheck check, LoginCookie cookie, Sessions sessions,
            PublicUrl publicUrl) {
        this.providers = providers;
        this.client = client;
        this.check = check;
        this.cookie = cookie;
        this.sessions = sessions;
        this.publicUrl = publicUrl;
    }

    static String path(UUID tenantId) {
        return "/sso/" + tenantId;
    }

    @GetMapping("/sso/{tenantId}/login")
    void begin(@PathVariable UUID tenantId, HttpServletResponse response) {
        redirect(tenantId, response, () -> {
            Provider provider = provider(tenantId);
            LoginCookie.Attempt attempt = cookie.begin(tenantId, response);
            return new AuthenticationRequest.Builder(ResponseType.CODE, Scope.parse("openid " + provider.loginScope()),
                    new ClientID(provider.clientId()), callback(tenantId))
                    .endpointURI(provider.endpoints().authorization()).state(new State(attempt.state()))
                    .nonce(new Nonce(attempt.nonce()))
                    .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256).build().toURI()
                    .toString();
        });
    }

    @GetMapping("/sso/{tenantId}/callback")
    void finish(@PathVariable UUID tenantId, HttpServletRequest request, HttpServletResponse response) {
        redirect(tenantId, response, () -> {
            Provider provider = provider(tenantId);
            LoginCookie.Attempt attempt = cookie.take(tenantId, request, response)
                    .filter(begun -> begun.state().equals(request.getParameter("state")))
                    .orElseThrow(() -> refused("sso_expired", "This browser began no such sign-in, or too long ago."));
            Caller caller = provider.callerOf(identify(provider, attempt, request).getClaims(), false);
            // A provider that was removed meanwhile has left no key to hang a session on.
            requireCurrent(provider);
            sessions.signIn(caller, () -> requireCurrent(provider), request, response);
            return publicUrl.resolve("/console");
        });
    }

    private JWTClaimsSet identify(Provider provider, LoginCookie.Attempt attempt, HttpServletRequest request) {
        String code = request.getParameter("code");
        if (!StringUtils.hasText(code)) {
            throw refused("sso_denied", "The provider sent no code.");
        }
        // RFC 9207
        if (!provider.issuer().equals(Objects.requireNonNullElse(request.getParameter("iss"), provider.issuer()))) {
            throw refused("sso_failed", "The response names another issuer.");
        }
        String clientId = Objects.requireNonNull(provider.clientId());
        try {
            JWTClaimsSet claims = check.verify(provider, client.redeem(provider, new AuthorizationCodeGrant(
                    new AuthorizationCode(code), callback(provider.tenantId()), new CodeVerifier(attempt.verifier()))),
                    clientId);
            if (!attempt.nonce().equals(claims.getClaim("nonce"))
                    || !clientId.equals(Objects.requireNonNullElse(claims.getClaim("azp"), clientId))) {
                throw refused("sso_failed", "The ID token is of another sign-in.");
            }
            return claims;
        } catch (IOException e) {
            throw refused("sso_failed", "The provider did not take the code. " + e.getMessage());
        }
    }

    /** A person is at the other end, so a refusal leads back to the console, which puts it in words. */
    private void redirect(UUID tenantId, HttpServletResponse response, Supplier<String> step) {
        response.setStatus(HttpStatus.SEE_OTHER.value());
        try {
            response.setHeader(HttpHeaders.LOCATION, step.get());
        } catch (Problem refusal) {
            log.info("A single sign-on of tenant {} was refused: {}", tenantId, refusal.getMessage());
            response.setHeader(HttpHeaders.LOCATION, publicUrl.resolve("/console#error=" + refusal.code()));
        }
    }

    private Provider provider(UUID tenantId) {
        return providers.find(tenantId).filter(provider -> provider.clientId() != null)
                .orElseThrow(() -> refused("sso_not_configured", "It has no identity provider with a client id."));
    }

    private void requireCurrent(Provider provider) {
        if (!providers.isCurrent(provider)) {
            throw refused("sso_expired", "The provider's settings changed during the sign-in.");
        }
    }

    private URI callback(UUID tenantId) {
        return URI.create(publicUrl.resolve(path(tenantId) + "/callback"));
    }

    private static Problem refused(String code, String why) {
        return new Problem(HttpStatus.UNAUTHORIZED, code, why);
    }
}
