package dev.holdpoint.endpoint.oauth;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.AuthChallenge;
import org.apache.hc.client5.http.auth.ChallengeType;
import org.apache.hc.client5.http.impl.auth.AuthChallengeParser;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.message.ParserCursor;
import org.jspecify.annotations.Nullable;

/** The Bearer challenge of a {@code WWW-Authenticate} header (RFC 6750 section 3, RFC 9728 section 5.1). */
public record Challenge(@Nullable String resourceMetadata, List<String> scopes) {

    public static final Challenge NONE = new Challenge(null, List.of());

    /** A header that is missing or malformed says nothing, and discovery goes on at the well-known addresses. */
    public static Challenge parse(@Nullable String header) {
        if (header == null) {
            return NONE;
        }
        try {
            return AuthChallengeParser.INSTANCE
                    .parse(ChallengeType.TARGET, header, new ParserCursor(0, header.length()))
                    .stream()
                    .filter(challenge -> challenge.getSchemeName().equalsIgnoreCase("Bearer"))
                    .findFirst()
                    .map(bearer -> new Challenge(parameter(bearer, "resource_metadata"),
                            Scopes.parse(parameter(bearer, "scope"))))
                    .orElse(NONE);
        } catch (ParseException _) {
            return NONE;
        }
    }

    private static @Nullable String parameter(AuthChallenge challenge, String name) {
        return Stream.ofNullable(challenge.getParams()).flatMap(List::stream)
                .filter(parameter -> parameter.getName().equalsIgnoreCase(name))
                .findFirst().map(NameValuePair::getValue).orElse(null);
    }
}
