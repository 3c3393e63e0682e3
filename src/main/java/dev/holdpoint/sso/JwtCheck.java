package dev.holdpoint.sso;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.holdpoint.api.Problem;
import java.net.MalformedURLException;
import java.net.URI;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Checks a JWT's signature, issuer, audience and time. */
@Component
class JwtCheck {

    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

    /** By tenant too, so that one tenant's forged key ids cannot use up another's fetches. */
    private record KeySet(UUID tenantId, URI url) {}

    private final ProviderClient client;
    private final Clock clock;
    private final LoadingCache<KeySet, DefaultJWTProcessor<SecurityContext>> processors = Caffeine.newBuilder()
            .maximumSize(10_000).build(this::processor);

    JwtCheck(ProviderClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    JWTClaimsSet verify(Provider provider, String jwt, String audience) {
        JWTClaimsSet claims = signedClaims(provider, jwt);
        Instant now = clock.instant();
        if (!provider.issuer().equals(claims.getIssuer())) {
            throw invalid("its issuer is not the tenant's provider");
        }
        if (!claims.getAudience().contains(audience)) {
            throw invalid("it is for another audience");
        }
        if (claims.getExpirationTime() == null
                || now.minus(CLOCK_SKEW).isAfter(claims.getExpirationTime().toInstant())) {
            throw invalid("it has expired, or has no expiry");
        }
        if (claims.getNotBeforeTime() != null && now.plus(CLOCK_SKEW).isBefore(claims.getNotBeforeTime().toInstant())) {
            throw invalid("it is not valid yet");
        }
        return claims;
    }

    static Problem invalid(String why) {
        return new Problem(HttpStatus.UNAUTHORIZED, "unauthenticated",
                "The JWT is refused: " + why + ". Get a new one.");
    }

    private JWTClaimsSet signedClaims(Provider provider, String jwt) {
        try {
            return processors.get(new KeySet(provider.tenantId(), provider.endpoints().keys()))
                    .process(SignedJWT.parse(jwt), null);
        } catch (RateLimitReachedException _) {
            throw invalid("its key is not among those that the provider published");
        } catch (KeySourceException _) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "identity_provider_unavailable",
                    "The identity provider's keys could not be fetched. Try again shortly.");
        } catch (ParseException | BadJOSEException | JOSEException _) {
            throw invalid("it is not a token that one of the provider's keys has signed");
        }
    }

    private DefaultJWTProcessor<SecurityContext> processor(KeySet keys) throws MalformedURLException {
        // Cached for five minutes, fetched again for an unknown key id, and kept through a short outage.
        JWKSource<SecurityContext> source = JWKSourceBuilder
                .create(keys.url().toURL(), _ -> new Resource(client.get(keys.url()), null)).refreshAheadCache(false)
                .outageTolerant(true).build();
        var algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(JWSAlgorithm.Family.EC);
        var processor = new DefaultJWTProcessor<>();
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, source));
        processor.setJWSTypeVerifier(
                new DefaultJOSEObjectTypeVerifier<>(JOSEObjectType.JWT, new JOSEObjectType("at+jwt"),
                        new JOSEObjectType("application/at+jwt"), null));
        // The claims are checked above, on our clock and with a reason for each refusal.
        processor.setJWTClaimsSetVerifier(null);
        return processor;
    }
}
