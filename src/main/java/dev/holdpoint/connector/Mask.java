package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Hides our own credential in what a server sends back. */
final class Mask {

    private static final String HIDDEN = "[redacted]";
    /** A shorter value is no secret, and hiding it would damage ordinary text. */
    private static final int MIN_LENGTH = 8;
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:bearer|basic|token|dpop|apikey) +");

    private final List<String> secrets;

    Mask(Target target) {
        this(List.of(), target.headers());
    }

    private Mask(List<String> known, Map<String, String> headers) {
        secrets = new ArrayList<>(known);
        for (String value : headers.values()) {
            Matcher scheme = SCHEME.matcher(value);
            String secret = (scheme.lookingAt() ? value.substring(scheme.end()) : value).strip();
            if (secret.length() >= MIN_LENGTH && !secrets.contains(secret)) {
                secrets.add(secret);
            }
        }
        // One secret may contain another.
        secrets.sort(Comparator.comparingInt(String::length).reversed());
    }

    Mask and(Map<String, String> headers) {
        return new Mask(secrets, headers);
    }

    Outcome over(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Finished(var result, var unused) -> new Outcome.Finished(over(result), unused);
            case Outcome.Failed(var fault, var unused) -> new Outcome.Failed(over(fault), unused);
            case Outcome.NotSent(var fault) -> new Outcome.NotSent(over(fault));
            case Outcome.Refused(var fault) -> new Outcome.Refused(over(fault));
            case Outcome.Lost(var fault) -> new Outcome.Lost(over(fault));
            case Outcome.Unauthorized(var status, var challenge) ->
                new Outcome.Unauthorized(status, challenge == null ? null : over(challenge));
            // Asks are masked as they are read, and a continuation must go back to the server exactly.
            case Outcome.Asked _,Outcome.Deferred _ -> outcome;
        };
    }

    /** The same node if it holds no secret, else a copy. */
    JsonNode over(JsonNode json) {
        return secrets.isEmpty() || !reveals(json) ? json : copy(json);
    }

    private Fault over(Fault fault) {
        JsonNode remote = fault.remote();
        return remote == null ? fault : new Fault(fault.code(), fault.message(), over(remote));
    }

    private String over(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, HIDDEN);
        }
        return masked;
    }

    private boolean reveals(JsonNode json) {
        for (String name : json.propertyNames()) {
            if (reveals(name)) {
                return true;
            }
        }
        for (JsonNode child : json) {
            if (reveals(child)) {
                return true;
            }
        }
        return json.isString() && reveals(json.asString());
    }

    private boolean reveals(String text) {
        return !over(text).equals(text);
    }

    private JsonNode copy(JsonNode json) {
        if (json.isObject()) {
            ObjectNode object = Json.object();
            json.forEachEntry((name, value) -> object.set(over(name), copy(value)));
            return object;
        }
        if (json.isArray()) {
            return Json.MAPPER.createArrayNode().addAll(json.valueStream().map(this::copy).toList());
        }
        return json.isString() ? StringNode.valueOf(over(json.asString())) : json;
    }
}
