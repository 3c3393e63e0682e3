package dev.holdpoint.responses;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** Where an instance's model is served. */
record ModelServer(URI baseUrl, @Nullable String apiKey) {

    /** A shorter key is a placeholder, and hiding it would damage ordinary text. */
    private static final int MIN_SECRET_LENGTH = 8;

    /** The query stays, since some servers take their API version there. */
    URI responsesUrl() {
        String query = baseUrl.getRawQuery();
        return URI.create(baseUrl.getScheme() + "://" + baseUrl.getRawAuthority()
                + StringUtils.trimTrailingCharacter(baseUrl.getRawPath(), '/') + "/responses"
                + (query == null ? "" : "?" + query));
    }

    Map<String, String> headers(boolean streaming) {
        var headers = new HashMap<>(Map.of(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE,
                HttpHeaders.ACCEPT, streaming ? MediaType.TEXT_EVENT_STREAM_VALUE : MediaType.APPLICATION_JSON_VALUE));
        if (apiKey != null) {
            headers.put(HttpHeaders.AUTHORIZATION, "Bearer " + apiKey);
        }
        return headers;
    }

    String mask(String text) {
        return apiKey == null || apiKey.length() < MIN_SECRET_LENGTH ? text : text.replace(apiKey, "[redacted]");
    }

    @Override
    public String toString() {
        return "ModelServer[]";
    }
}
