package dev.holdpoint.facade;

import dev.holdpoint.api.Frequent;
import dev.holdpoint.api.Names;
import dev.holdpoint.api.Problem;
import dev.holdpoint.api.WaitingRoom;
import dev.holdpoint.memory.Weights;
import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.HeaderValues;
import dev.holdpoint.protocol.MalformedMessage;
import dev.holdpoint.protocol.Mcp;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.tenancy.Access;
import dev.holdpoint.tenancy.Callers;
import dev.holdpoint.tenancy.Scope;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.NullNode;

/** The Streamable HTTP transport. */
@Hidden
@RestController
@RequestMapping({"/mcp/{instance}", "/mcp/{instance}/{endpoint}"})
class Door {

    private static final int MAX_BATCH = 100;

    private final Methods methods;
    private final Callers callers;
    private final JsonMapper json;
    private final WaitingRoom waitingRoom;

    Door(Methods methods, Callers callers, JsonMapper json, WaitingRoom waitingRoom) {
        this.methods = methods;
        this.callers = callers;
        this.json = json;
        this.waitingRoom = waitingRoom;
    }

    @Frequent
    @PostMapping
    void post(Access access, @PathVariable(required = false) @Nullable String endpoint,
            @RequestParam(defaultValue = "false") boolean continuations, HttpServletRequest http,
            HttpServletResponse response) throws IOException {
        Visit visit = visit(access, endpoint, continuations, http);
        var outlet = new Outlet(http, response);
        JsonNode id = NullNode.getInstance();
        try {
            JsonNode tree = parse(http.getInputStream());
            List<Message> messages = messagesIn(tree);
            if (messages.getFirst() instanceof Message.Request request) {
                id = request.id();
            }
            Client client = Clients.of(http, messages.getFirst());
            boolean batch = tree.isArray();
            if (batch && (client.revision() != Revision.V2025_03_26 || messages.size() > MAX_BATCH)) {
                throw new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.INVALID_REQUEST, "Only revision 2025-03-26 has"
                        + " batches, of at most " + MAX_BATCH + " messages. Send each message on its own.");
            }
            if (client.session() != null) {
                response.setHeader(Mcp.SESSION_HEADER, client.sessionId());
            }
            serve(visit, client, messages, batch, outlet);
        } catch (Refusal refusal) {
            refuse(outlet, id, refusal);
        } finally {
            outlet.close();
        }
    }

    /** A legacy session's standing stream or, with {@code Last-Event-ID}, the rest of a call's stream. */
    @GetMapping
    void get(Access access, @PathVariable(required = false) @Nullable String endpoint,
            @RequestParam(defaultValue = "false") boolean continuations, HttpServletRequest http,
            HttpServletResponse response) {
        Visit visit = visit(access, endpoint, continuations, http);
        var outlet = new Outlet(http, response);
        try (var _ = waitingRoom.enter(access.tenantId(), Weights.REQUEST)) {
            Client client = Clients.legacy(http);
            String lastEventId = http.getHeader("Last-Event-ID");
            if (!outlet.mayStream() || (client.session() == null && lastEventId == null)) {
                response.setHeader(HttpHeaders.ALLOW, "POST");
                throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED, ErrorCodes.INVALID_REQUEST,
                        "This is an MCP server on Streamable HTTP. POST to it; a GET needs a session and must accept"
                                + " text/event-stream.");
            }
            if (lastEventId == null) {
                methods.stand(visit, client, outlet);
                return;
            }
            Bookmark bookmark = Bookmark.in(lastEventId);
            outlet.beat(Duration.ZERO);
            Methods.Served served = methods.resume(new Turn(visit, client, bookmark.resumed(), outlet), bookmark);
            outlet.finish(served.status(), served.responses(), false);
        } catch (Refusal refusal) {
            refuse(outlet, NullNode.getInstance(), refusal);
        } finally {
            outlet.close();
        }
    }

    private void serve(Visit visit, Client client, List<Message> messages, boolean batch, Outlet outlet) {
        var responses = new ArrayList<Message>();
        HttpStatus status = HttpStatus.OK;
        for (Message message : messages) {
            if (message instanceof Message.Request request) {
                Methods.Served served = methods.serve(new Turn(visit, client, request, outlet));
                responses.addAll(served.responses());
                status = batch ? status : served.status();
            } else {
                methods.hear(visit, client, message);
            }
        }
        outlet.finish(status, responses, batch);
    }

    private Visit visit(Access access, @Nullable String endpoint, boolean continuations, HttpServletRequest http) {
        access.requireAny(Scope.CALL);
        return new Visit(Visit.narrowed(access, label(http, "Holdpoint-Subject")),
                endpoint == null ? null : Names.require("endpoint", endpoint),
                access.conversation(label(http, "Holdpoint-Conversation")), continuations,
                http.getHeader("traceparent"), () -> callers.stillAdmitted(http));
    }

    /** Clients put other text into a header in different encodings, and a guess could name the wrong person. */
    private static @Nullable String label(HttpServletRequest http, String header) {
        String value = http.getHeader(header);
        return value == null
                ? null
                : HeaderValues.read(value).orElseThrow(() -> Problem.badRequest(
                        header + " must be ASCII. Send any other text as =?base64?<its UTF-8 in Base64>?=."));
    }

    /** With the API's mapper, and so within the limits of any other request. */
    private JsonNode parse(InputStream body) {
        try {
            return json.readTree(body);
        } catch (JacksonException _) {
            throw new Refusal(HttpStatus.BAD_REQUEST, ErrorCodes.PARSE_ERROR, "The body is not JSON, repeats a name,"
                    + " or is nested too deeply or too densely. Send one JSON-RPC message.");
        }
    }

    private static List<Message> messagesIn(JsonNode body) {
        try {
            return Message.allIn(body);
        } catch (MalformedMessage e) {
            throw new Refusal(HttpStatus.BAD_REQUEST, e.code(),
                    "The body is " + e.getMessage() + ". Send one JSON-RPC message.");
        }
    }

    private static void refuse(Outlet outlet, JsonNode id, Refusal refusal) {
        outlet.finish(refusal.status(), List.of(new Message.Failure(id, refusal.error())), false);
    }
}
