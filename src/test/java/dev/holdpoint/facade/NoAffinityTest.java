package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.accept;
import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import dev.holdpoint.vault.Vault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each request of a client lands on another node than the one before. */
class NoAffinityTest {

    private static TestNode first;
    private static TestNode second;

    @BeforeAll
    static void start() {
        first = TestNode.start();
        second = first.startPeer();
        Guest.patiently().until(() -> Stream.of(first, second).map(node -> node.bean(Node.class))
                .allMatch(node -> !node.isAlone() && node.hearsHints()));
    }

    @AfterAll
    static void stop() {
        second.close();
        first.close();
    }

    @ParameterizedTest
    @MethodSource("dev.holdpoint.facade.Stage#eras")
    void anApprovalAMistakeAndTwoRoundsCrossNodes(Revision client, Revision server) {
        try (var stage = Stage.on(first, ScriptedServer.speaking(server))) {
            stage.consent("twice", "ask");
            var asks = new AtomicInteger();

            JsonNode result = roaming(stage, client).converse("twice",
                    _ -> accept(asks.incrementAndGet() <= 2 ? "{}" : "{'reason':'r'}"));

            assertThat(text(result)).isEqualTo("done");
            assertThat(asks).hasValue(4);
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @Test
    void aMixedRoundIsGatheredWithoutWritingDownTheForm() {
        try (var stage = Stage.on(first, ScriptedServer.modern().tool("mixed", call -> ToolCall.text("ok").set(
                "structuredContent",
                Json.object().setAll(call.askAll(Map.of(
                        "form",
                        ToolCall.form("Who?", "{\"type\":\"object\",\"properties\":{\"pin\":{\"type\":\"integer\"}}}"),
                        "roots", ToolCall.request("roots/list", Json.object())))))))) {
            var methods = new ArrayList<String>();
            var notes = new ArrayList<String>();

            JsonNode result = roaming(stage, Revision.V2025_11_25).converse("mixed", ask -> {
                methods.add(ask.path("method").asString());
                notes.addAll(notesOf(stage));
                return switch (methods.size()) {
                    case 1 -> json("{'roots':[{'uri':'file:///a'}]}");
                    case 2 -> accept("{'pin':'secret'}");
                    default -> accept("{'pin':7}");
                };
            }).path("structuredContent");

            assertThat(methods).containsExactly("roots/list", "elicitation/create", "elicitation/create");
            assertThat(result.at("/form/content/pin").asInt()).isEqualTo(7);
            assertThat(result.at("/roots/roots/0/uri").asString()).isEqualTo("file:///a");
            assertThat(notes).isNotEmpty().allMatch(note -> note.contains("file:///a") && !note.contains("secret"));
            Guest.patiently().until(() -> notesOf(stage).isEmpty());
        }
    }

    @Test
    void aBrokenStreamIsTakenUpOnAnotherNodeWithoutAskingTwice() {
        try (var stage = Stage.on(first, ScriptedServer.legacy())) {
            Guest guest = roaming(stage, Revision.V2025_11_25);
            Heard broken = guest.call("confirm");
            JsonNode ask = broken.next("elicitation/create");
            broken.close();

            Heard resumed = guest.resume(broken);
            guest.respond(ask, accept("{'reason':'r'}"));

            assertThat(text(resumed.result())).isEqualTo("done");
            assertThat(stage.server().effects()).hasSize(1);
        }
    }

    @Test
    void logsFollowACallThatWentOnElsewhere() {
        try (var stage = Stage.on(first, ScriptedServer.modern().tool("talk", call -> {
            call.ask(ToolCall.form("Sure?", "{\"type\":\"object\",\"properties\":{}}"));
            call.log("after the answer");
            return ToolCall.text("done");
        }))) {
            Guest guest = roaming(stage, Revision.V2025_11_25);
            Heard heard = guest.call("talk");

            guest.respond(heard.next("elicitation/create"), accept("{}"));

            assertThat(Stream.generate(heard::next).takeWhile(message -> !message.has("result"))
                    .filter(message -> message.path("method").asString().equals(Relay.LOG))).hasSize(1);
        }
    }

    @Test
    void aChangeOnOneNodeReachesAStreamOnTheOther() {
        try (var stage = Stage.on(first, ScriptedServer.modern());
                Heard heard = new Guest(Revision.V2025_11_25, "{}", door(stage, second)).listen("{}")) {
            stage.consent("act", "deny");

            heard.next("notifications/tools/list_changed");
        }
    }

    @Test
    void aSessionOutlivesTheNodeThatBeganIt() {
        try (var stage = Stage.on(first, ScriptedServer.modern()); TestNode third = first.startPeer()) {
            var guest = new Guest(Revision.V2025_11_25, Guest.ASKABLE, door(stage, third), door(stage, third),
                    door(stage, third), door(stage, first), door(stage, second));
            Heard heard = guest.call("confirm");
            heard.next("elicitation/create");

            third.stop();

            JsonNode paused = heard.result().path("_meta").path(Results.CALL);
            Heard waiting = guest.call("wait_for_call", "{'callId':" + paused.get("callId") + "}");
            assertThat(text(guest.converse(waiting, _ -> accept("{'reason':'r'}")))).isEqualTo("done");
        }
    }

    private static List<String> notesOf(Stage stage) {
        UUID tenant = stage.tenant().id();
        return first.jdbc().sql("select topic, note from door_note where tenant_id = ?").param(tenant)
                .query((row, _) -> new String(first.bean(Vault.class).open(tenant, "door-note",
                        row.getObject(1, UUID.class), row.getBytes(2)), UTF_8))
                .list();
    }

    private static Guest roaming(Stage stage, Revision revision) {
        return new Guest(revision, Guest.ASKABLE, door(stage, first), door(stage, second));
    }

    private static TestClient door(Stage stage, TestNode node) {
        return new Stage(stage.tenant().on(node), stage.server()).door("/shop");
    }
}
