package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.oauth2.sdk.auth.PrivateKeyJWT;
import com.nimbusds.oauth2.sdk.id.ClientID;
import java.net.URI;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Proves a client by a signed assertion (RFC 7523), with an RSA or EC key in PEM. */
public final class SigningKey {

    private SigningKey() {}

    public static boolean canSign(String pem) {
        try {
            return !assertion(pem, null, "trial", "https://example.com").isEmpty();
        } catch (OAuthFailure _) {
            return false;
        }
    }

    /** The audience is the issuer: a token endpoint's URL could be claimed by another server. */
    static Map<String, List<String>> assertion(String pem, @Nullable String keyId, String clientId, String issuer) {
        try {
            PrivateKey key = requireNonNull(PemContent.of(pem).getPrivateKey());
            return new PrivateKeyJWT(new ClientID(clientId), URI.create(issuer), algorithm(key), key, keyId, null)
                    .toParameters();
        } catch (JOSEException | IllegalStateException | IllegalArgumentException _) {
            throw new OAuthFailure(OAuthFailure.MISCONFIGURED, "The client's private key cannot sign. Set another.");
        }
    }

    private static JWSAlgorithm algorithm(PrivateKey key) {
        if (!(key instanceof ECPrivateKey curved)) {
            return JWSAlgorithm.RS256;
        }
        return switch (curved.getParams().getCurve().getField().getFieldSize()) {
            case 384 -> JWSAlgorithm.ES384;
            case 521 -> JWSAlgorithm.ES512;
            default -> JWSAlgorithm.ES256;
        };
    }
}
