package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.oauth2.client.endpoint.AbstractOAuth2AuthorizationGrantRequest;
import org.springframework.security.oauth2.client.endpoint.DefaultOAuth2TokenRequestHeadersConverter;
import org.springframework.security.oauth2.client.endpoint.DefaultOAuth2TokenRequestParametersConverter;
import org.springframework.security.oauth2.client.endpoint.OAuth2ClientCredentialsGrantRequest;
import org.springframework.security.oauth2.client.endpoint.OAuth2RefreshTokenGrantRequest;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;

/** Gets and revokes tokens. Spring Security builds the requests, and the egress client sends them. */
@Component
public class TokenEndpoint {

    private static final Pattern TOKEN = Pattern.compile("[\\x21-\\x7E]+");
    private static final long MAX_LIFETIME_SECONDS = Duration.ofDays(3650).toSeconds();

    private final OAuthHttp http;
    private final Clock clock;

    TokenEndpoint(OAuthHttp http, Clock clock) {
        this.http = http;
        this.clock = clock;
    }

    public Grant redeem(CodeFlow flow, MultiValueMap<String, String> callback) {
        Terms terms = flow.terms();
        return proving(terms, flow.client(),
                proven -> request(terms, proven, flow.redemption(proven, callback), terms.scopes(), null));
    }

    public Grant forClient(Terms terms, OAuthClient client) {
        return proving(terms, client, proven -> {
            var registration = proven.registration(terms.server(), AuthorizationGrantType.CLIENT_CREDENTIALS).build();
            return request(terms, proven, new OAuth2ClientCredentialsGrantRequest(registration), terms.scopes(), null);
        });
    }

    /** The client is the grant's own, but its secret may have been replaced since. */
    public Grant refresh(Grant grant, OAuthClient client) {
        Grant.Tokens old = requireNonNull(grant.tokens());
        String token = requireNonNull(old.refresh());
        return proving(grant.terms(), client,
                proven -> request(grant.terms(), proven, refreshing(grant, proven, token), old.scopes(), token));
    }

    /** RFC 7009, where the server offers it. Revoking the refresh token should end the access token too. */
    public void revoke(Grant grant) {
        URI endpoint = grant.terms().server().revocationEndpoint();
        Grant.Tokens tokens = grant.tokens();
        if (endpoint == null || tokens == null) {
            return;
        }
        String token = requireNonNullElse(tokens.refresh(), tokens.access());
        // The client proves itself here as it does for a refresh.
        var proof = refreshing(grant, grant.client(), token);
        MultiValueMap<String, String> form = form(proof, grant.terms(), grant.client());
        form.keySet().removeIf(name -> !name.startsWith("client_"));
        form.set("token", token);
        form.set("token_type_hint", grant.canRefresh() ? "refresh_token" : "access_token");
        OAuthHttp.Answer answer = post(endpoint, proof, form);
        if (!answer.isSuccess()) {
            throw failure(answer);
        }
    }

    /** A client that is refused has spent no code or refresh token, so it can try its other way of proof. */
    private static Grant proving(Terms terms, OAuthClient client, Function<OAuthClient, Grant> request) {
        try {
            return request.apply(client);
        } catch (OAuthFailure failure) {
            if (failure.code().equals(OAuthFailure.INVALID_CLIENT) && client.mayNeedPost(terms.server())) {
                return request.apply(client.posting());
            }
            throw failure;
        }
    }

    /** A response leaves out the scopes and the refresh token where they stay as they were. */
    private Grant request(Terms terms, OAuthClient client, AbstractOAuth2AuthorizationGrantRequest request,
            List<String> scopes, @Nullable String refreshToken) {
        MultiValueMap<String, String> form = form(request, terms, client);
        form.set("resource", terms.resource());
        if (request instanceof OAuth2ClientCredentialsGrantRequest && !scopes.isEmpty()) {
            form.set("scope", String.join(" ", scopes));
        }
        Instant now = clock.instant();
        OAuthHttp.Answer answer = post(terms.server().tokenEndpoint(), request, form);
        String access = answer.text("access_token");
        if (!answer.isSuccess() || access == null) {
            throw failure(answer);
        }
        if (!TOKEN.matcher(access).matches()
                || !requireNonNullElse(answer.text("token_type"), "Bearer").equalsIgnoreCase("Bearer")) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED,
                    "The authorization server did not issue a Bearer token, which MCP requires.");
        }
        long lifetime = Math.min(answer.body().path("expires_in").asLong(0), MAX_LIFETIME_SECONDS);
        String granted = answer.text("scope");
        String rotated = answer.text("refresh_token");
        return new Grant(terms, client, new Grant.Tokens(access, rotated == null ? refreshToken : rotated,
                granted == null ? scopes : Scopes.parse(granted), now,
                lifetime > 0 ? now.plusSeconds(lifetime) : null));
    }

    private OAuthHttp.Answer post(URI url, AbstractOAuth2AuthorizationGrantRequest request,
            MultiValueMap<String, String> form) {
        HttpHeaders headers = new DefaultOAuth2TokenRequestHeadersConverter<>().convert(request);
        return http.post(url, headers.getFirst(HttpHeaders.AUTHORIZATION), form);
    }

    private static MultiValueMap<String, String> form(AbstractOAuth2AuthorizationGrantRequest request, Terms terms,
            OAuthClient client) {
        MultiValueMap<String, String> form = new DefaultOAuth2TokenRequestParametersConverter<>().convert(request);
        if (client.privateKey() != null) {
            form.putAll(
                    SigningKey.assertion(client.privateKey(), client.keyId(), client.id(), terms.server().issuer()));
        }
        return form;
    }

    private static OAuth2RefreshTokenGrantRequest refreshing(Grant grant, OAuthClient client, String token) {
        String access = requireNonNull(grant.tokens()).access();
        return new OAuth2RefreshTokenGrantRequest(
                client.registration(grant.terms().server(), AuthorizationGrantType.REFRESH_TOKEN).build(),
                new OAuth2AccessToken(OAuth2AccessToken.TokenType.BEARER, access, null, null),
                new OAuth2RefreshToken(token, null));
    }

    private static OAuthFailure failure(OAuthHttp.Answer answer) {
        String error = answer.body().path("error").asString("");
        // The Python SDK 1.x says this for invalid_client. With a 400 it means a grant type that the client lacks.
        boolean unknownClient = answer.status() == 401 && error.equals("unauthorized_client");
        return switch (unknownClient ? "invalid_client" : error) {
            case "invalid_grant" -> new OAuthFailure(OAuthFailure.INVALID_GRANT,
                    "The authorization server no longer accepts this grant. Sign in again.");
            case "invalid_client" -> new OAuthFailure(OAuthFailure.INVALID_CLIENT,
                    "The authorization server does not accept the endpoint's OAuth client. Check its id and secret.");
            default ->
                new OAuthFailure(OAuthFailure.REFUSED, ("The authorization server gave no token (%s). Try again, "
                        + "or check the client's grants and scopes there.").formatted(answer.error()));
        };
    }
}
