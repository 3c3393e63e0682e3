package dev.holdpoint.endpoint.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.egress.Fetched;
import dev.holdpoint.egress.Outbound;
import dev.holdpoint.protocol.Json;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.MultiValueMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JSON over the egress client. A remote server chooses every URL here, so the address policy must see each one. */
@Component
class OAuthHttp {

    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int MAX_BYTES = 1 << 20;

    /** The body is an empty object if the server sent no JSON. */
    record Answer(int status, JsonNode body) {

        boolean isSuccess() {
            return status / 100 == 2;
        }

        /** Null if the field is missing or empty. */
        @Nullable
        String text(String field) {
            String text = body.path(field).asString("");
            return text.isBlank() ? null : text;
        }

        String error() {
            return "HTTP " + status + ", " + OAuthFailure.quotable(body.path("error").asString(""));
        }
    }

    private final Egress egress;

    OAuthHttp(Egress egress) {
        this.egress = egress;
    }

    /** A server that is in trouble has not said that it lacks the document. */
    Answer get(URI url) {
        Answer answer = send(Outbound.get(url, headers(), TIMEOUT));
        if (answer.status() >= 502 || answer.status() == 429) {
            throw new OAuthFailure("unreachable",
                    "The server's OAuth metadata could not be read (%s). Try again later.".formatted(answer.error()));
        }
        return answer;
    }

    Answer post(URI url, JsonNode body) {
        Map<String, String> headers = headers();
        headers.put(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
        return send(Outbound.post(url, headers, Json.bytes(body), TIMEOUT));
    }

    Answer post(URI url, @Nullable String authorization, MultiValueMap<String, String> form) {
        Map<String, String> headers = headers();
        headers.put(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_FORM_URLENCODED_VALUE);
        if (authorization != null) {
            headers.put(HttpHeaders.AUTHORIZATION, authorization);
        }
        return send(Outbound.post(url, headers, URLUtils.serializeParameters(form).getBytes(UTF_8), TIMEOUT));
    }

    private Answer send(Outbound request) {
        try {
            Fetched response = egress.fetch(request);
            if (response.body().length > MAX_BYTES) {
                throw new OAuthFailure(OAuthFailure.MISCONFIGURED,
                        "An OAuth response is larger than 1 MiB. The server's operator must correct it.");
            }
            return new Answer(response.status(), json(response.body()));
        } catch (EgressFailure failure) {
            throw new OAuthFailure(failure.code(), "A request for OAuth failed. " + failure.getMessage());
        }
    }

    private static JsonNode json(byte[] body) {
        try {
            return Json.parse(body);
        } catch (JacksonException _) {
            return Json.object();
        }
    }

    private static Map<String, String> headers() {
        return new HashMap<>(Map.of(HttpHeaders.ACCEPT, MediaType.APPLICATION_JSON_VALUE));
    }
}
