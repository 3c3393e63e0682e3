package dev.holdpoint.endpoint.oauth;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.connector.Fault;
import java.util.regex.Pattern;

/** A step of OAuth did not work. The message names the cause and the remedy, and holds no secret. */
public final class OAuthFailure extends RuntimeException {

    public static final String NOT_OFFERED = "oauth_not_offered";
    public static final String INVALID_GRANT = "oauth_invalid_grant";
    public static final String INVALID_CLIENT = "oauth_invalid_client";
    static final String MISCONFIGURED = "oauth_misconfigured";
    static final String REFUSED = "oauth_refused";

    private static final long serialVersionUID = 1L;
    private static final Pattern ERROR_CODE = Pattern.compile("[\\w.-]{1,64}");

    private final String code;

    public OAuthFailure(String code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public String code() {
        return code;
    }

    public Fault fault() {
        return new Fault(code, requireNonNull(getMessage()), null);
    }

    /** Of a server's error only the code is repeated, since its description could quote a secret. */
    static String quotable(String error) {
        return ERROR_CODE.matcher(error).matches() ? error : "no error code";
    }
}
