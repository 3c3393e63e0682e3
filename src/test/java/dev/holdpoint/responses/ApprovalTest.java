package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.after;
import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.decide;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.id;
import static dev.holdpoint.responses.Door.items;
import static dev.holdpoint.responses.Door.json;
import static dev.holdpoint.responses.Door.only;
import static dev.holdpoint.responses.Door.said;
import static dev.holdpoint.responses.Door.types;
import static dev.holdpoint.responses.Door.user;
import static dev.holdpoint.responses.Door.withTool;
import static dev.holdpoint.testing.servers.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ApprovalTest {

    private static final String REQUEST = "mcp_approval_request";

    @AutoClose
    private final Door door = new Door();

    @Test
    void anApprovedCallRunsOnceWithItsStoredArguments() {
        JsonNode paused = door.create(ask("always", "call shop__act {\"order\":7}"));
        assertThat(types(paused)).containsExactly("mcp_list_tools", REQUEST);
        assertThat(door.server.calls()).isEmpty();
        ObjectNode approval = after(paused, ask("always", decide(only(paused, REQUEST), true)))
                .remove(List.of("tools", "model"));

        List<JsonNode> repeats = IntStream.range(0, 4)
                .mapToObj(_ -> door.client().async(c -> c.post("/responses", approval)))
                .toList().stream().map(repeat -> repeat.join().expect(200).json()).toList();

        assertThat(repeats).allSatisfy(response -> {
            assertThat(types(response)).containsExactly("mcp_call", "message");
            assertThat(only(response, "mcp_call").path("approval_request_id").asString())
                    .isEqualTo(id(only(paused, REQUEST)));
            assertThat(said(response)).isEqualTo("Heard: done");
        });
        assertThat(door.model.last().toolNames()).contains("shop__act");
        door.create(after(repeats.getFirst(), approval));
        assertThat(door.server.effects()).containsExactly(json("{\"order\":7}"));
    }

    @Test
    void aRepeatDoesNotRunWhatTheModelCalledAfterTheApproval() {
        String setting = "{\"never\":{\"tool_names\":[\"act\"]}}";
        JsonNode paused = door.create(withTool(ask(null, "call shop__echo {}"), "require_approval", setting));
        ObjectNode approval = after(paused, ask(null, decide(only(paused, REQUEST), true))).without("tools");

        for (int i = 0; i < 2; i++) {
            door.model.then((_, reply) -> reply.output(call("shop__act", "{}")));
            assertThat(said(door.create(approval))).endsWith("done");
        }

        assertThat(door.server.effects()).hasSize(1);
    }

    @Test
    void aRefusalReachesTheModelAndNotTheServer() {
        JsonNode paused = door.create(ask("always", "call shop__act {\"n\":1}\ncall shop__act {\"n\":2}"));
        List<JsonNode> requests = items(paused, REQUEST);

        JsonNode response = door.create(after(paused,
                ask("always", decide(requests.get(0), false).put("reason", "too dear"),
                        decide(requests.get(1), true))));
        JsonNode changedMind = door.create(after(response, ask("always", decide(requests.get(0), true))));

        assertThat(types(response)).containsExactly("mcp_call", "message");
        assertThat(said(response)).matches("Heard: The user declined.*too dear \\| done");
        assertThat(types(changedMind)).containsExactly("message");
        assertThat(door.server.calls()).hasSize(1);
        assertThat(door.server.effects()).containsExactly(json("{\"n\":2}"));
        assertThat(door.tenant.mcp().get("/calls?status=denied").at("/calls")).hasSize(1);
    }

    @Test
    void whatIsLeftUnansweredIsAskedAgainBeforeTheModelGoesOn() {
        JsonNode paused = door.create(ask("always", "call shop__act {\"n\":1}\ncall shop__act {\"n\":2}"));
        List<JsonNode> requests = items(paused, REQUEST);

        JsonNode half = door.create(after(paused, ask("always", decide(requests.get(0), true))));
        JsonNode whole = door.create(after(half, ask("always", decide(only(half, REQUEST), true))));

        assertThat(types(half)).containsExactly("mcp_call", REQUEST);
        assertThat(only(half, REQUEST)).isEqualTo(requests.get(1));
        assertThat(said(whole)).isEqualTo("Heard: done | done");
        assertThat(door.model.received()).hasSize(2);
    }

    @Test
    void aUserMayTalkOnAndApproveLater() {
        JsonNode paused = door.create(ask("always", "call shop__act {}"));

        JsonNode aside = door.create(after(paused, ask("always", "what will that do?")));
        JsonNode approved = door.create(after(aside, ask("always", decide(only(paused, REQUEST), true))));

        assertThat(types(aside)).containsExactly("message");
        assertThat(said(aside)).contains("Waiting for the user's approval");
        assertThat(said(approved)).contains("not run again").endsWith("done");
    }

    @Test
    void neverDoesNotLoosenConsentAndSilenceMeansAlways() {
        door.consent("echo", "ask");

        assertThat(items(door.create(ask("never", "call shop__echo {}\ncall shop__wipe {}")), REQUEST)).hasSize(2);
        assertThat(items(door.create(ask(null, "call shop__act {}")), REQUEST)).hasSize(1);
        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void anApprovedCallStillPassesTheGate() {
        JsonNode paused = door.create(ask("always", "call shop__act {}"));
        door.consent("act", "deny");

        JsonNode response = door.create(after(paused, ask("always", decide(only(paused, REQUEST), true))));

        assertThat(said(response)).contains("A consent rule denies act");
        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void anApprovalThatComesTooLateRunsNothing() {
        JsonNode paused = door.create(ask("always", "call shop__act {}"));
        TestNode.shared().clock().advance(Duration.ofMinutes(31));

        assertThat(said(door.create(after(paused, ask("always", decide(only(paused, REQUEST), true))))))
                .contains("deadline");
        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void anAgentsKeyCannotApproveButGoesOnAfterTheWidgetHas() {
        TestClient agent = door.as(door.tenant.agentKey());
        JsonNode paused = agent.post("/responses", ask("always", "call shop__act {}")).expect(200).json();

        error(agent.post("/responses", after(paused, ask("always", decide(only(paused, REQUEST), true)))), 403,
                "missing_scope");
        assertThat(door.server.calls()).isEmpty();
        door.answerInWidget("{\"action\":\"accept\"}");

        assertThat(said(agent.post("/responses", after(paused, ask("always"))).expect(200).json()))
                .isEqualTo("Heard: done");
    }

    @ParameterizedTest
    @CsvSource({"accept, false, Heard: done, 1", "decline, true, The user declined, 0"})
    void theFirstAnswerStandsAndTheModelIsToldTheTruth(String inWidget, boolean here, String told, int effects) {
        JsonNode paused = door.create(ask("always", "call shop__act {}"));
        door.answerInWidget("{\"action\":\"" + inWidget + "\"}");

        assertThat(said(door.create(after(paused, ask("always", decide(only(paused, REQUEST), here)))))).contains(told);
        assertThat(door.server.effects()).hasSize(effects);
    }

    @Test
    void anEmptyUnknownOrForeignIdIsRefusedAndNothingRuns() {
        JsonNode paused = door.create(ask("always", "call shop__act {}"));
        JsonNode mine = only(paused, REQUEST);
        JsonNode otherConversation = only(door.create(ask("always", "call shop__act {}")), REQUEST);
        JsonNode bobs = only(door.client().header("Holdpoint-Subject", "bob")
                .post("/responses", ask("always", "call shop__act {}")).json(), REQUEST);

        for (String id : List.of("", "mcpr_unknown", id(otherConversation), id(bobs))) {
            error(door.post(after(paused,
                    ask("always", decide(mine, true), decide(mine, true).put("approval_request_id", id)))), 400,
                    "invalid_value");
        }
        error(door.post(ask("always", decide(mine, true))), 400, "invalid_value");
        error(door.post(ask("always", mine, bobs, decide(mine, true), decide(bobs, true))), 400, "invalid_value");
        error(door.post(after(paused, ask("always", decide(mine, true), decide(mine, false)))), 400, "invalid_value");

        assertThat(door.server.calls()).isEmpty();
    }

    @Test
    void aClientThatKeepsTheConversationItselfCanApproveButNotChangeTheArguments() {
        var conversation = new ArrayList<JsonNode>(List.of(user("call shop__act {\"n\":1}\ncall shop__act {\"n\":2}")));
        JsonNode paused = door.create(ask("always", conversation.toArray()).put("store", false));
        paused.path("output").forEach(conversation::add);
        List<JsonNode> requests = items(paused, REQUEST);
        ((ObjectNode) requests.get(0)).put("arguments", "{\"n\":1000}");
        conversation.add(conversation.size() - 1, decide(requests.get(0), true));
        conversation.add(decide(requests.get(1), false));

        door.create(ask("always", conversation.toArray()).put("store", false)).path("output")
                .forEach(conversation::add);
        conversation.add(user("thanks"));
        JsonNode last = door.as(door.tenant.agentKey())
                .post("/responses", ask("always", conversation.toArray()).put("store", false)).expect(200).json();

        assertThat(types(last)).containsExactly("message");
        assertThat(door.model.last().toolOutputs()).satisfiesExactly(first -> assertThat(first).isEqualTo("done"),
                second -> assertThat(second).contains("declined"));
        assertThat(door.server.effects()).containsExactly(json("{\"n\":1}"));
    }
}
