package dev.holdpoint.sso;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.holdpoint.api.Problem;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.Fetched;
import dev.holdpoint.egress.Outbound;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Speaks to a provider, always through {@link Egress}: a tenant chooses these URLs. */
@Component
class ProviderClient {

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 1 << 20;

    private final Egress egress;

    ProviderClient(Egress egress) {
        this.egress = egress;
    }

    /** OpenID Connect Discovery 1.0, section 4. */
    Provider.Endpoints discover(String issuer) {
        AuthorizationServerMetadata found;
        try {
            found = AuthorizationServerMetadata
                    .parse(get(URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration")));
        } catch (IOException e) {
            throw undiscovered(e.getMessage());
        } catch (ParseException _) {
            throw undiscovered("What it sent is not an OpenID configuration.");
        }
        if (!found.getIssuer().getValue().equals(issuer)) {
            throw undiscovered("It calls itself " + found.getIssuer() + ". Send exactly that as 'issuer'.");
        }
        if (found.getJWKSetURI() == null
                || Stream.of(found.getJWKSetURI(), found.getAuthorizationEndpointURI(), found.getTokenEndpointURI())
                        .anyMatch(url -> url != null && !Egress.isWebAddress(url))) {
            throw undiscovered("It has no jwks_uri, or names an endpoint that is not a web address.");
        }
        List<ClientAuthenticationMethod> methods = found.getTokenEndpointAuthMethods();
        return new Provider.Endpoints(found.getJWKSetURI(), found.getAuthorizationEndpointURI(),
                found.getTokenEndpointURI(),
                methods != null && !methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC));
    }

    /** Trades a code for an ID token, which is not yet verified. */
    String redeem(Provider provider, AuthorizationCodeGrant code) throws IOException {
        HTTPRequest request = tokenRequest(provider, code).build().toHTTPRequest();
        var headers = new HashMap<>(Map.of("Accept", "application/json"));
        request.getHeaderMap().forEach((name, values) -> headers.put(name, values.getFirst()));
        String body = fetch(Outbound.post(request.getURI(), headers, request.getBody().getBytes(UTF_8), TIMEOUT));
        try {
            return JSONObjectUtils.getNonBlankString(JSONObjectUtils.parse(body), "id_token");
        } catch (ParseException _) {
            throw new IOException("It sent no ID token.");
        }
    }

    String get(URI url) throws IOException {
        return fetch(Outbound.get(url, Map.of("Accept", "application/json"), TIMEOUT));
    }

    private static TokenRequest.Builder tokenRequest(Provider provider, AuthorizationCodeGrant code) {
        URI url = provider.endpoints().token();
        var client = new ClientID(provider.clientId());
        if (provider.clientSecret() == null) {
            return new TokenRequest.Builder(url, client, code);
        }
        var secret = new Secret(provider.clientSecret().text());
        return new TokenRequest.Builder(url, provider.endpoints().secretInBody()
                ? new ClientSecretPost(client, secret)
                : new ClientSecretBasic(client, secret), code);
    }

    private String fetch(Outbound request) throws IOException {
        Fetched response = egress.fetch(request);
        if (!response.isSuccess() || response.body().length > MAX_BYTES) {
            throw new IOException("It answered with status " + response.status() + " and " + response.body().length
                    + " bytes.");
        }
        return new String(response.body(), UTF_8);
    }

    private static Problem undiscovered(@Nullable String why) {
        return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, "discovery_failed",
                "The issuer's /.well-known/openid-configuration cannot be used. " + why);
    }
}
