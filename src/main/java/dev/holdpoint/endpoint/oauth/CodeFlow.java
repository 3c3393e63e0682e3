package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.springframework.security.oauth2.client.endpoint.OAuth2AuthorizationCodeGrantRequest;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.util.MultiValueMap;

/** One trip of a browser to the authorization server and back, with PKCE. */
public record CodeFlow(Terms terms, OAuthClient client, String redirectUri, String state, String verifier) {

    public static CodeFlow begin(Terms terms, OAuthClient client, String redirectUri) {
        return new CodeFlow(terms, client, redirectUri, new State().getValue(), new CodeVerifier().getValue());
    }

    public String authorizationUrl() {
        return request().getAuthorizationRequestUri();
    }

    /** Checks the callback's parameters. Nothing else in them is looked at until {@code iss} has passed (RFC 9207). */
    OAuth2AuthorizationCodeGrantRequest redemption(OAuthClient redeemer, MultiValueMap<String, String> callback) {
        AuthorizationServer server = terms.server();
        List<String> iss = callback.get("iss");
        if (iss == null ? server.sendsIss() : !iss.equals(List.of(server.issuer()))) {
            throw new OAuthFailure("oauth_wrong_issuer",
                    "The answer does not come from the authorization server that was asked, so it was not used.");
        }
        String code = callback.getFirst("code");
        if (callback.containsKey("error") || code == null || code.isBlank()) {
            throw new OAuthFailure(OAuthFailure.REFUSED, "The authorization server did not grant access (%s)."
                    .formatted(OAuthFailure.quotable(requireNonNullElse(callback.getFirst("error"), ""))));
        }
        var response = OAuth2AuthorizationResponse.success(code).redirectUri(redirectUri).state(state).build();
        var registration = redeemer.registration(server, AuthorizationGrantType.AUTHORIZATION_CODE)
                .authorizationUri(server.requireSignIn().toString()).redirectUri(redirectUri).build();
        return new OAuth2AuthorizationCodeGrantRequest(registration,
                new OAuth2AuthorizationExchange(request(), response));
    }

    private OAuth2AuthorizationRequest request() {
        var parameters = new LinkedHashMap<String, Object>();
        parameters.put(PkceParameterNames.CODE_CHALLENGE,
                CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(verifier)).getValue());
        parameters.put(PkceParameterNames.CODE_CHALLENGE_METHOD, "S256");
        parameters.put("resource", terms.resource());
        if (terms.asksOfflineAccess()) {
            // OpenID Connect Core, section 11: without it, a provider ignores offline_access.
            parameters.put("prompt", "consent");
        }
        return OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(terms.server().requireSignIn().toString()).clientId(client.id())
                .redirectUri(redirectUri).state(state).scopes(new LinkedHashSet<>(terms.scopesWithOfflineAccess()))
                .additionalParameters(parameters).attributes(Map.of(PkceParameterNames.CODE_VERIFIER, verifier))
                .build();
    }

    @Override
    public String toString() {
        return "CodeFlow";
    }
}
