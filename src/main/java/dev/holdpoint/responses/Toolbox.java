package dev.holdpoint.responses;

import dev.holdpoint.endpoint.Effect;
import dev.holdpoint.endpoint.Tools;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Ids;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The tools of one request: the client's own, and those of its endpoints as functions. */
final class Toolbox {

    /**
     * One MCP tool that the model may call.
     *
     * @param needsApproval whether the request demands one
     * @param consent what the rules said when the tool was listed. Only the gate's own reading counts
     */
    record Offer(String label, String tool, boolean needsApproval, Effect consent) {}

    private final ArrayNode forModel = Json.MAPPER.createArrayNode();
    private final Map<String, Offer> offers = new LinkedHashMap<>();
    private final Map<String, ArrayNode> listings = new LinkedHashMap<>();
    private final Set<String> clientNames = new HashSet<>();

    void addOwn(JsonNode tool) {
        if (offers.containsKey(Items.name(tool))) {
            throw clash();
        }
        clientNames.add(Items.name(tool));
        forModel.add(tool);
    }

    void add(McpTool server, Tools tools) {
        ArrayNode listing = Json.MAPPER.createArrayNode();
        listings.put(server.label(), listing);
        for (Tools.Tool tool : tools.tools()) {
            JsonNode definition = tool.definition();
            if (tool.consent() == Effect.DENY || !server.allows(definition)) {
                continue;
            }
            String name = FunctionNames.of(server.label(), tool.name());
            var offer = new Offer(server.label(), tool.name(), server.needsApproval(definition), tool.consent());
            if (clientNames.contains(name) || offers.put(name, offer) != null) {
                throw clash();
            }
            String description = definition.path("description").stringValue("");
            listing.addObject().put("name", tool.name()).put("description", description)
                    .set("input_schema", definition.get("inputSchema"))
                    .set("annotations", definition.get("annotations"));
            // Strict mode takes only a subset of JSON Schema, which a server's schema need not keep to.
            forModel.addObject().put("type", "function").put("name", name).put("description", description)
                    .put("strict", false).set("parameters", parameters(definition));
        }
    }

    ArrayNode forModel() {
        return forModel;
    }

    boolean hasOwnTools() {
        return !clientNames.isEmpty();
    }

    /** The function names of one endpoint's tools, or of the one that is named. */
    List<String> functions(String label, @Nullable String tool) {
        return offers.entrySet().stream()
                .filter(entry -> entry.getValue().label().equals(label)
                        && (tool == null || entry.getValue().tool().equals(tool)))
                .map(Map.Entry::getKey).toList();
    }

    /** An {@code mcp_list_tools} item for each endpoint whose tools the conversation has not shown as they are now. */
    List<ObjectNode> newListings(List<JsonNode> conversation) {
        var shown = new HashMap<String, JsonNode>();
        conversation.stream().filter(item -> Items.type(item).equals(Items.LIST_TOOLS))
                .forEach(item -> shown.put(Items.label(item), item.path("tools")));
        return listings.entrySet().stream().filter(listing -> !listing.getValue().equals(shown.get(listing.getKey())))
                .map(listing -> Json.object().put("type", Items.LIST_TOOLS).put("id", Items.newId("mcpl", Ids.next()))
                        .put("server_label", listing.getKey()).set("tools", listing.getValue()))
                .toList();
    }

    /** True also for an endpoint's tool that is not on offer, which the client would not know what to do with. */
    boolean isMcpCall(JsonNode item) {
        String name = Items.name(item);
        return Items.type(item).equals(Items.FUNCTION_CALL) && !item.hasNonNull("namespace")
                && !clientNames.contains(name)
                && (offers.containsKey(name) || listings.containsKey(name.split(FunctionNames.SEPARATOR, 2)[0]));
    }

    Intent intent(JsonNode functionCall) {
        Offer offer = offers.get(Items.name(functionCall));
        String[] parts = Items.name(functionCall).split(FunctionNames.SEPARATOR, 2);
        return new Intent(offer == null ? parts[0] : offer.label(),
                offer == null ? parts[parts.length - 1] : offer.tool(),
                Items.arguments(functionCall), functionCall.path("call_id").stringValue(null), null);
    }

    Optional<Offer> offer(Intent intent) {
        return Optional.ofNullable(offers.get(FunctionNames.of(intent.label(), intent.tool())));
    }

    /** MCP lets a tool without arguments leave out {@code properties}, and some model servers do not. */
    private static JsonNode parameters(JsonNode definition) {
        ObjectNode schema = Items.copy(definition.path("inputSchema"));
        schema.putIfAbsent("type", StringNode.valueOf("object"));
        schema.putIfAbsent("properties", Json.object());
        return schema;
    }

    private static ApiError clash() {
        return ApiError.invalid("tools", "Two tools would have one name. The model sees an MCP tool as"
                + " <server_label>__<name>: rename the function, or leave the tool out with allowed_tools.");
    }
}
