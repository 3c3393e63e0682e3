package dev.holdpoint.connector;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Message;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The kinds of ask: how each is read from a server's request, and how its reply is written. */
enum AskKind {
    FORM, URL, SAMPLING, ROOTS;

    private static final String ELICIT = "elicitation/create";
    /** The code that the specification gives to a sampling request that the user rejected. */
    private static final int REJECTED = -1;

    /** Whether the server's request is an ask that this target takes. */
    static boolean isTaken(String method, Target target) {
        String capability = capabilityOf(method);
        return method.equals(ELICIT) || (capability != null && target.enabled().contains(capability));
    }

    static Ask read(String key, String method, JsonNode params, Target target, boolean inBand) throws Halt {
        if (!isTaken(method, target)) {
            String capability = capabilityOf(method);
            throw capability == null
                    ? malformed("its method is not elicitation/create, sampling/createMessage or roots/list")
                    : Halt.failed(Faults.notEnabled(capability));
        }
        return switch (method) {
            case ELICIT -> elicitation(key, params, inBand);
            case "roots/list" -> new Ask.Roots(key, params.isObject() ? params : Json.object());
            default -> sampling(key, params);
        };
    }

    static AskKind of(Ask ask) {
        return switch (ask) {
            case Ask.Form _ -> FORM;
            case Ask.Url _ -> URL;
            case Ask.Sampling _ -> SAMPLING;
            case Ask.Roots _ -> ROOTS;
        };
    }

    /** The result that carries a reply. A declined sampling ask has none. */
    @Nullable
    JsonNode result(Reply reply) {
        JsonNode values = Objects.requireNonNullElseGet(reply.values(), Json::object);
        if (!reply.accepted()) {
            return switch (this) {
                case FORM, URL -> action("decline");
                case ROOTS -> Json.object().set("roots", Json.MAPPER.createArrayNode());
                case SAMPLING -> null;
            };
        }
        return switch (this) {
            case FORM -> action("accept").set("content", withoutNulls(values));
            case URL -> action("accept");
            case SAMPLING, ROOTS -> values;
        };
    }

    Message.Response response(JsonNode id, Reply reply) {
        JsonNode result = result(reply);
        return result == null ? rejection(id) : new Message.Success(id, result);
    }

    Message.Response cancellation(JsonNode id) {
        return this == FORM || this == URL ? new Message.Success(id, action("cancel")) : rejection(id);
    }

    private static @Nullable String capabilityOf(String method) {
        return switch (method) {
            case "sampling/createMessage" -> "sampling";
            case "roots/list" -> "roots";
            default -> null;
        };
    }

    private static Ask elicitation(String key, JsonNode params, boolean inBand) throws Halt {
        if (!params.path("message").isString()) {
            throw malformed("it has no message");
        }
        String message = params.get("message").asString();
        String mode = params.hasNonNull("mode") ? params.get("mode").asString("") : "form";
        if (mode.equals("url")) {
            return new Ask.Url(key, message, link(params.path("url").asString("")), inBand);
        }
        if (!mode.equals("form")) {
            throw malformed("its mode is neither form nor url");
        }
        if (!params.path("requestedSchema").isObject()) {
            throw malformed("it is a form without a requestedSchema");
        }
        return new Ask.Form(key, message, params.get("requestedSchema"));
    }

    private static Ask sampling(String key, JsonNode params) throws Halt {
        if (!params.path("messages").isArray()) {
            throw malformed("it is a sampling request without messages");
        }
        return new Ask.Sampling(key, params);
    }

    private static URI link(String url) throws Halt {
        try {
            URI link = new URI(Links.escaped(url));
            if (Egress.isWebAddress(link)) {
                return link;
            }
        } catch (URISyntaxException _) {
            // Refused below, without the exception's message, which quotes the link.
        }
        throw malformed("its url is not an http or https address without a user name");
    }

    /** The TypeScript SDK refuses a null, and the Python SDK an accepted form without content. */
    private static ObjectNode withoutNulls(JsonNode values) {
        ObjectNode content = Json.object();
        values.forEachEntry(content::set);
        return content.removeNulls();
    }

    private static ObjectNode action(String action) {
        return Json.object().put("action", action);
    }

    private static Message.Failure rejection(JsonNode id) {
        return new Message.Failure(id, REJECTED, "The user rejected the request.");
    }

    private static Halt malformed(String why) {
        return Halt.failed(Faults.malformedAsk(why));
    }
}
