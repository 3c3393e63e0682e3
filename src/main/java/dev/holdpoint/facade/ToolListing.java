package dev.holdpoint.facade;

import dev.holdpoint.endpoint.Directory;
import dev.holdpoint.endpoint.Effect;
import dev.holdpoint.endpoint.EndpointView;
import dev.holdpoint.endpoint.Reading;
import dev.holdpoint.endpoint.Tools;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Mcp;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Lists the tools that consent does not deny, and the door's own. */
@Component
class ToolListing {

    /** Stands in for the tools of a server that lists none before a sign-in. Calling it makes the gate ask for one. */
    static final String SIGN_IN = "holdpoint_sign_in";

    private static final String UNAVAILABLE = "dev.holdpoint/unavailable";
    /** How long one slow endpoint may hold up the others' tools. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Passages passages;
    private final Directory directory;

    ToolListing(Passages passages, Directory directory) {
        this.passages = passages;
        this.directory = directory;
    }

    ObjectNode list(Turn turn) {
        if (!turn.params().path("cursor").asString("").isEmpty()) {
            throw Refusal.invalidParams("The list has one page, so there is no cursor. Leave it out.");
        }
        Visit visit = turn.visit();
        ObjectNode result = Json.object();
        ArrayNode listed = result.putArray("tools");
        readings(visit).forEach((endpoint, reading) -> {
            switch (reading.join()) {
                case Reading.Read<Tools>(var read) -> read.tools().stream()
                        .filter(tool -> tool.consent() != Effect.DENY)
                        .filter(tool -> OwnTool.named(visit.nameOf(endpoint, tool.name()), visit).isEmpty())
                        .forEach(tool -> listed.add(Definitions.offered(tool.definition(),
                                visit.nameOf(endpoint, tool.name()), turn.client(), visit.continuations())));
                case Reading.SignIn<Tools> _ -> listed.add(signIn(visit, endpoint));
                case Reading.Failed<Tools>(var fault) when visit.endpoint() != null ->
                    throw Refusal.internal(fault.message()).with(Json.object().put("code", fault.code()));
                case Reading.Failed<Tools>(var fault) -> result.withObjectProperty(Mcp.META)
                        .withObjectProperty(UNAVAILABLE).put(endpoint, fault.message());
            }
        });
        OwnTool.offeredTo(visit).forEach(tool -> listed.add(tool.definition()));
        return result;
    }

    private Map<String, CompletableFuture<Reading<Tools>>> readings(Visit visit) {
        String only = visit.endpoint();
        if (only != null) {
            return Map.of(only, CompletableFuture.completedFuture(directory.tools(visit.about(only))));
        }
        var readings = new LinkedHashMap<String, CompletableFuture<Reading<Tools>>>();
        for (EndpointView endpoint : passages.endpointsOf(visit)) {
            readings.put(endpoint.name(), Impatience.within(PATIENCE,
                    () -> directory.toolsUnlessOverdue(visit.about(endpoint.name()), PATIENCE)));
        }
        return readings;
    }

    private static ObjectNode signIn(Visit visit, String endpoint) {
        ObjectNode tool = Json.object().put("name", visit.nameOf(endpoint, SIGN_IN)).put("description",
                "Asks the user to sign in to " + endpoint + ". Its tools are listed once that is done.");
        tool.putObject("inputSchema").put("type", "object").putObject("properties");
        return tool;
    }
}
