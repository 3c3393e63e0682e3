package dev.holdpoint.connector;

import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Builds our requests: their ids, their {@code _meta} and their headers. */
final class Requests {

    /** Ids are unique across nodes, because a Python server keys its stored streams by id alone. */
    private static final String ID_PREFIX = UUID.randomUUID() + "-";
    private static final AtomicLong LAST_ID = new AtomicLong();

    private static final ObjectNode CLIENT_INFO = Json.object().put("name", "holdpoint").put("version",
            Objects.requireNonNullElse(Requests.class.getPackage().getImplementationVersion(), "dev"));

    /** Only the connector may carry an answer or ask for a task, whatever the caller put in its params. */
    private static final List<String> OWN_PARAMS = List.of("inputResponses", "requestState", "task");
    /** A server of both eras takes a request that has these for a modern one. */
    private static final List<String> MODERN_META = List.of(Mcp.PROTOCOL_VERSION, Mcp.CLIENT_INFO,
            Mcp.CLIENT_CAPABILITIES, Mcp.LOG_LEVEL);

    private Requests() {}

    static Message.Request of(String method, ObjectNode params) {
        return new Message.Request(StringNode.valueOf(ID_PREFIX + LAST_ID.incrementAndGet()), method, params);
    }

    static Message.Request initialize(Target target, Revision revision, boolean namesModes) {
        ObjectNode params = Json.object().put("protocolVersion", revision.id());
        params.set("capabilities", capabilities(target, namesModes)).set("clientInfo", CLIENT_INFO);
        return of("initialize", params);
    }

    static Message.Request legacy(String method, ObjectNode params) {
        Message.Request request = of(method, copy(params));
        if (request.params().get(Mcp.META) instanceof ObjectNode meta) {
            meta.remove(MODERN_META);
        }
        return request;
    }

    static Message.Request legacy(Invocation invocation) {
        return traced(legacy(invocation.method(), invocation.params()), invocation);
    }

    static Message.Request modern(Target target, String method, ObjectNode params) {
        Message.Request request = of(method, copy(params));
        ObjectNode capabilities = capabilities(target, true);
        capabilities.putObject("extensions").putObject(Mcp.TASKS_EXTENSION);
        meta(request).put(Mcp.PROTOCOL_VERSION, Revision.V2026_07_28.id()).set(Mcp.CLIENT_INFO, CLIENT_INFO)
                .set(Mcp.CLIENT_CAPABILITIES, capabilities);
        return request;
    }

    static Message.Request modern(Target target, Invocation invocation) {
        Message.Request request = traced(modern(target, invocation.method(), invocation.params()), invocation);
        meta(request).putIfAbsent(Mcp.LOG_LEVEL, StringNode.valueOf("info"));
        return request;
    }

    /** What revision 2026-07-28 mirrors from the body into headers. */
    static Map<String, String> modernHeaders(Message.Request request, @Nullable JsonNode definition) {
        Map<String, String> headers = definition == null
                ? new HashMap<>()
                : ToolHeaders.of(definition, request.params().path("arguments"));
        headers.put(Mcp.VERSION_HEADER, Revision.V2026_07_28.id());
        headers.put(Mcp.METHOD_HEADER, request.method());
        JsonNode name = switch (request.method()) {
            case "tools/call", "prompts/get" -> request.params().path("name");
            case "resources/read" -> request.params().path("uri");
            case "tasks/get", "tasks/update", "tasks/cancel" -> request.params().path("taskId");
            default -> MissingNode.getInstance();
        };
        if (name.isString()) {
            headers.put(Mcp.NAME_HEADER, HeaderValues.encode(name.asString()));
        }
        return headers;
    }

    /** Elicitation is always declared: without it some servers hide tools, and others skip their own confirmation. */
    private static ObjectNode capabilities(Target target, boolean namesModes) {
        ObjectNode capabilities = Json.object();
        ObjectNode elicitation = capabilities.putObject("elicitation");
        if (namesModes) {
            elicitation.putObject("form");
            elicitation.putObject("url");
        }
        if (target.enabled().contains("sampling")) {
            capabilities.putObject("sampling");
        }
        if (target.enabled().contains("roots")) {
            capabilities.putObject("roots");
        }
        return capabilities;
    }

    private static Message.Request traced(Message.Request request, Invocation invocation) {
        String span = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong() | 1);
        ObjectNode meta = meta(request);
        meta.putIfAbsent("traceparent", StringNode.valueOf("00-" + invocation.traceId() + "-" + span + "-01"));
        meta.putIfAbsent("progressToken", request.id());
        return request;
    }

    private static ObjectNode meta(Message.Request request) {
        return request.params().withObjectProperty(Mcp.META);
    }

    /** Copies only the levels that are written to. The arguments, which may be large, are shared. */
    private static ObjectNode copy(ObjectNode params) {
        ObjectNode copy = Json.object().setAll(params).remove(OWN_PARAMS);
        if (copy.remove(Mcp.META) instanceof ObjectNode meta) {
            copy.putObject(Mcp.META).setAll(meta);
        }
        return copy;
    }
}
