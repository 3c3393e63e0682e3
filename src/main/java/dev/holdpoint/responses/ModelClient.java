package dev.holdpoint.responses;

import static java.util.Objects.requireNonNullElse;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.EgressFailure;
import dev.holdpoint.egress.Outbound;
import dev.holdpoint.egress.Transfer;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.MalformedMessage;
import dev.holdpoint.protocol.SseEvent;
import dev.holdpoint.protocol.SseParser;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks a model server for one response. */
@Component
class ModelClient {

    /** What OpenAI's SDKs and their users pace themselves by. */
    private static final List<String> PACING_HEADERS = List.of("retry-after", "retry-after-ms", "x-should-retry",
            "x-ratelimit-limit-requests", "x-ratelimit-remaining-requests", "x-ratelimit-reset-requests",
            "x-ratelimit-limit-tokens", "x-ratelimit-remaining-tokens", "x-ratelimit-reset-tokens");
    private static final String CHECK_BASE_URL = " Check that its baseUrl serves the Responses API, as"
            + " https://api.openai.com/v1 does.";

    private final Egress egress;
    private final ResponsesSettings settings;

    ModelClient(Egress egress, ResponsesSettings settings) {
        this.egress = egress;
        this.settings = settings;
    }

    /** Returns the model's response, once the relay has had all of its output. */
    JsonNode ask(ModelServer server, ObjectNode request, Relay relay) {
        byte[] body = Json.bytes(request);
        if (body.length > settings.maxHistory().toBytes()) {
            throw Histories.tooLong(settings);
        }
        var outbound = Outbound.post(server.responsesUrl(), server.headers(request.has("stream")), body,
                settings.modelTimeout());
        try (Transfer transfer = egress.send(outbound)) {
            if (transfer.status() / 100 != 2) {
                throw refusal(server, transfer);
            }
            relay.accepted();
            JsonNode response = transfer.isEventStream()
                    ? follow(server, transfer, relay)
                    : Json.parse(transfer.bytes());
            if (response.hasNonNull("error") || response.path("status").stringValue("").equals("failed")) {
                throw failure(server, response.path("error"));
            }
            if (!response.path("output").isArray()) {
                throw malformed();
            }
            relay.finished(response);
            return response;
        } catch (EgressFailure e) {
            throw new ApiError(e.kind() == EgressFailure.Kind.TIMEOUT ? 504 : 502, "model_" + e.code(),
                    "The model server gave no answer. " + e.getMessage());
        } catch (JacksonException | MalformedMessage _) {
            throw malformed();
        }
    }

    private JsonNode follow(ModelServer server, Transfer transfer, Relay relay) throws EgressFailure {
        var parser = new SseParser(egress.maxResponseBytes());
        byte[] buffer = new byte[8192];
        long kept = 0;
        for (int length; (length = transfer.read(buffer)) >= 0;) {
            for (SseEvent frame : parser.feed(buffer, 0, length)) {
                if (!(Json.parse(frame.data()) instanceof ObjectNode event)) {
                    continue;
                }
                switch (Items.type(event)) {
                    case "response.completed", "response.incomplete", "response.failed" -> {
                        transfer.finish();
                        return event.path("response");
                    }
                    case "error", "" -> throw failure(server, event.has("error") ? event.path("error") : event);
                    default -> relay.event(event);
                }
                kept += event.has("item") ? frame.data().length : 0;
                if (kept > egress.maxResponseBytes()) {
                    throw new ApiError(502, "model_response_too_large", "The model's output is larger than "
                            + egress.maxResponseBytes() + " bytes. Set max_output_tokens.");
                }
            }
        }
        throw new ApiError(502, "model_connection_lost", "The model server ended its stream before the response.");
    }

    private static ApiError refusal(ModelServer server, Transfer transfer) throws EgressFailure {
        int status = transfer.status();
        if (status == 401 || status == 403) {
            // Passed on, this would read as a fault of the client's own key. Its text may also quote part of ours.
            return new ApiError(502, "model_key_rejected", "The model server refused its key with status " + status
                    + ". Set a valid one with PUT /v1/instances/{instance}/model.").notToBeRetried();
        }
        JsonNode error = errorIn(transfer.bytes());
        boolean meaningful = status >= 400 && status < 600 && (status == 429 || messageIn(error) != null);
        ApiError refusal = translate(server, meaningful ? status : 502, error,
                "The model server answered with status " + status + "." + (status == 429 ? "" : CHECK_BASE_URL));
        for (String name : PACING_HEADERS) {
            String value = transfer.header(name);
            if (value != null) {
                refusal.withHeader(name, value);
            }
        }
        return refusal;
    }

    /** For an error that came after a status of 200. */
    private static ApiError failure(ModelServer server, JsonNode error) {
        boolean limited = error.path("code").stringValue("").equals("rate_limit_exceeded");
        return translate(server, limited ? 429 : 502, error, "The model server failed, and did not say why.");
    }

    private static ApiError translate(ModelServer server, int status, JsonNode error, String otherwise) {
        var translated = new ApiError(status, "model_error",
                server.mask(requireNonNullElse(messageIn(error), otherwise)));
        for (String field : List.of("type", "param", "code")) {
            if (error.path(field).isString()) {
                translated.with(field, server.mask(error.path(field).stringValue()));
            }
        }
        return translated;
    }

    private static @Nullable String messageIn(JsonNode error) {
        return (error.isString() ? error : error.path("message")).stringValue(null);
    }

    private static JsonNode errorIn(byte[] body) {
        try {
            return Json.parse(body).path("error");
        } catch (JacksonException _) {
            // A proxy's page, most likely.
            return Json.object();
        }
    }

    private static ApiError malformed() {
        return new ApiError(502, "model_malformed_response",
                "The model server's answer is not a response." + CHECK_BASE_URL);
    }
}
