package dev.holdpoint.sso;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.holdpoint.tenancy.OutsideTokens;
import dev.holdpoint.tenancy.Secret;
import java.text.ParseException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/**
 * JWTs in place of keys. A token names its tenant, in its audience or as {@code <tenant id>~<JWT>}. It is never found by
 * its issuer, since any tenant could claim another's issuer and be sent that tenant's people.
 */
@Component
class BearerJwts implements OutsideTokens {

    private static final String AUDIENCE_PREFIX = "urn:holdpoint:";
    private static final String ID = "(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})";
    private static final Pattern BEARER = Pattern.compile("(?:" + ID + "~)?([\\w-]++\\.[\\w-]++\\.[\\w-]*+)");
    private static final Pattern AUDIENCE = Pattern.compile(AUDIENCE_PREFIX + ID);

    private final Providers providers;
    private final JwtCheck check;

    BearerJwts(Providers providers, JwtCheck check) {
        this.providers = providers;
        this.check = check;
    }

    static String defaultAudience(UUID tenantId) {
        return AUDIENCE_PREFIX + tenantId;
    }

    @Override
    public Optional<Verified> verify(Secret bearer) {
        Matcher parts = BEARER.matcher(bearer.text());
        if (!parts.matches()) {
            return Optional.empty();
        }
        String jwt = parts.group(2);
        Provider provider = providers.find(UUID.fromString(parts.group(1) != null ? parts.group(1) : tenantOf(jwt)))
                .orElseThrow(() -> JwtCheck.invalid("its tenant has no identity provider"));
        JWTClaimsSet claims = check.verify(provider, jwt, provider.audience());
        return Optional
                .of(new Verified(provider.callerOf(claims.getClaims(), true), claims.getExpirationTime().toInstant()));
    }

    private static String tenantOf(String jwt) {
        try {
            List<String> named = SignedJWT.parse(jwt).getJWTClaimsSet().getAudience().stream()
                    .map(audience -> AUDIENCE.matcher(String.valueOf(audience))).filter(Matcher::matches)
                    .map(audience -> audience.group(1)).toList();
            if (named.size() != 1) {
                throw JwtCheck.invalid("it must name one tenant, by the audience " + AUDIENCE_PREFIX
                        + "<tenant id> or sent as <tenant id>~<JWT>");
            }
            return named.getFirst();
        } catch (ParseException _) {
            throw JwtCheck.invalid("it is malformed or unsigned");
        }
    }
}
