package dev.holdpoint.responses;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** A client that keeps its own history can send items in any order. */
class ReplayTest {

    private static final List<String> SHAPES = List.of("""
            {"type":"mcp_approval_request","id":"mcpr_#","server_label":"shop","name":"act","arguments":"{}"}
            {"type":"mcp_approval_response","approval_request_id":"mcpr_#","approve":true}
            {"type":"mcp_approval_response","approval_request_id":"mcpr_#","approve":false}
            {"type":"mcp_call","id":"mcp_#","server_label":"shop","name":"act","status":"in_progress","output":"wait"}
            {"type":"mcp_call","id":"mcp_#","server_label":"shop","name":"act","call_id":"c#","output":"result #"}
            {"type":"mcp_call","id":"mcp_x","approval_request_id":"mcpr_#","error":"as older clients hold it"}
            {"type":"mcp_list_tools","id":"mcpl_#","server_label":"shop","tools":[]}
            {"type":"mcp_of_the_future","id":"#"}
            {"type":"message","role":"user","content":"#"}
            {"type":"message","role":"assistant","content":"#"}""".split("\n", -1));

    @Provide
    Arbitrary<List<JsonNode>> conversations() {
        return Combinators.combine(Arbitraries.of(SHAPES), Arbitraries.of("1", "2", "3"))
                .as((shape, call) -> Door.json(shape.replace("#", call))).list().ofMaxSize(30);
    }

    @Property(seed = "8", tries = 500)
    void theModelSeesEveryMessageAndEachCallWithItsOutput(@ForAll("conversations") List<JsonNode> conversation) {
        ArrayNode input = Replay.of(conversation);

        assertThat(input).filteredOn(item -> item.has("role"))
                .isEqualTo(conversation.stream().filter(item -> item.has("role")).toList());
        var callIds = new ArrayList<JsonNode>();
        for (int i = 0; i < input.size(); i += input.get(i).has("role") ? 1 : 2) {
            if (!input.get(i).has("role")) {
                assertThat(Items.type(input.get(i))).isEqualTo("function_call");
                assertThat(Items.type(input.path(i + 1))).isEqualTo("function_call_output");
                assertThat(input.get(i + 1).get("call_id")).isEqualTo(input.get(i).get("call_id"));
                callIds.add(input.get(i).get("call_id"));
            }
        }
        assertThat(callIds).doesNotHaveDuplicates();
    }

    @Property(seed = "8", tries = 500)
    void aResultIsToldAndEndsItsCallWhateverCameBefore(@ForAll("conversations") List<JsonNode> before) {
        JsonNode result = Door.json("{\"type\":\"mcp_call\",\"id\":\"mcp_2\",\"output\":\"at last\"}");
        List<JsonNode> conversation = Stream.concat(before.stream(), Stream.of(result)).toList();

        assertThat(Replay.of(conversation).findValuesAsString("output")).anyMatch(told -> told.endsWith("at last"));
        assertThat(Backlog.of(conversation, 0)).extracting(Items::callKey).doesNotContain("2");
    }
}
