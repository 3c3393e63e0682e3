package dev.holdpoint.responses;

import dev.holdpoint.endpoint.Directory;
import dev.holdpoint.endpoint.Inquiry;
import dev.holdpoint.endpoint.Reading;
import dev.holdpoint.endpoint.Standing;
import dev.holdpoint.endpoint.Standings;
import dev.holdpoint.endpoint.Tools;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Fills a request's toolbox from the endpoints that it names. */
@Component
class Toolboxes {

    private record Listed(McpTool server, Tools tools) {}

    private final Standings standings;
    private final Directory directory;

    Toolboxes(Standings standings, Directory directory) {
        this.standings = standings;
        this.directory = directory;
    }

    Toolbox fill(Party party, JsonNode tools) {
        List<McpTool> servers = tools.valueStream().filter(Toolboxes::isMcp).map(McpTool::new).toList();
        var labels = new HashSet<String>();
        for (McpTool server : servers) {
            if (!labels.add(server.label())) {
                throw ApiError.invalid("tools",
                        "Two mcp tools have the server_label " + server.label() + ". Send one.");
            }
        }
        Iterator<Listed> listed = Together.map(servers, server -> new Listed(server, list(party, server))).iterator();
        var toolbox = new Toolbox();
        for (JsonNode tool : tools) {
            if (isMcp(tool)) {
                Listed next = listed.next();
                toolbox.add(next.server(), next.tools());
            } else {
                toolbox.addOwn(tool);
            }
        }
        return toolbox;
    }

    private static boolean isMcp(JsonNode tool) {
        return Items.type(tool).equals("mcp");
    }

    private Tools list(Party party, McpTool server) {
        String label = server.label();
        var inquiry = Inquiry.about(party.tenantId(), party.instance(), label, party.subject());
        Standing standing = standings.read(inquiry).orElseThrow(() -> ApiError.invalid("tools",
                "The instance has no endpoint named " + label + ". Register it with PUT .../mcp/endpoints/" + label
                        + "."));
        if (!server.mayName(standing.url())) {
            throw ApiError.invalid("tools", "server_url is not the URL of the endpoint " + label
                    + ". Leave it out, or register that server as an endpoint of its own.");
        }
        return switch (directory.tools(standing)) {
            case Reading.Read<Tools>(var listed) -> listed;
            case Reading.SignIn<Tools>(var url) ->
                throw unlisted(label, "authorization_required", "The user must sign in first, at this error's url.")
                        .with("url", url);
            case Reading.Failed<Tools>(var fault) -> throw unlisted(label, fault.code(), fault.message());
        };
    }

    private static ApiError unlisted(String label, String code, String cause) {
        return new ApiError(HttpStatus.FAILED_DEPENDENCY.value(), code,
                "The tools of " + label + " could not be listed. " + cause).with("param", "tools");
    }
}
