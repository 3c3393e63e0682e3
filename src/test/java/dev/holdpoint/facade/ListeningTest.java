package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.ErrorCodes;
import dev.holdpoint.protocol.Message;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Prompts, resources, and what servers say outside any call. */
class ListeningTest {

    private static final String TOOLS_CHANGED = "notifications/tools/list_changed";

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aChangeOfConsentIsAChangeOfTheList(Revision client) {
        try (var stage = Stage.with(ScriptedServer.modern());
                Heard heard = new Guest(client, "{}", stage.door("")).listen("{'toolsListChanged':true}")) {
            stage.consent("act", "deny");

            heard.next(TOOLS_CHANGED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?subject=ada"})
    void soIsAChangeOfTheSharedCredentialOrOfOnesOwn(String whose) {
        try (var stage = Stage.with(ScriptedServer.modern());
                Heard heard = new Guest(Revision.V2026_07_28, "{}", stage.door("").header("Holdpoint-Subject", "ada"))
                        .listen("{'toolsListChanged':true}")) {
            stage.tenant().mcp().put("/endpoints/shop/credential" + whose, Map.of("type", "bearer", "token", "new"))
                    .expect(200);

            heard.next(TOOLS_CHANGED);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aSubscribedResourceOfALegacyServerIsHeardOfAndNoOther(Revision client) {
        try (var stage = Stage.with(ScriptedServer.legacy().always("resources/subscribe", r -> r.result("{}")))) {
            Guest guest = stage.mute(client);
            try (Heard heard = guest.listen("{'resourceSubscriptions':['file:///a']}")) {
                if (client.isLegacy()) {
                    guest.send("resources/subscribe", "{'uri':'file:///a'}").result();
                }
                Guest.patiently().until(() -> !stage.server().received("resources/subscribe").isEmpty());

                push(stage, Announcements.RESOURCE_UPDATED, "{'uri':'file:///b'}");
                push(stage, Announcements.RESOURCE_UPDATED, "{'uri':'file:///a'}");

                assertThat(heard.next(Announcements.RESOURCE_UPDATED).at("/params/uri").asString())
                        .isEqualTo("file:///a");
            }
        }
    }

    @Test
    void serverMessagesAreKeptBetweenWaitsForTheirOwnSubject() {
        try (var stage = Stage.with(ScriptedServer.legacy())) {
            Function<String, Guest> as = subject -> new Guest(Revision.V2025_11_25, "{}",
                    stage.door("?continuations=true").header("Holdpoint-Subject", subject));
            Guest ada = as.apply("ada");
            ada.call("shop__act").result();

            push(stage, Relay.LOG, "{'level':'info','data':'for ada'}");

            assertThat(messages(ada, 30).at("/0")).isEqualTo(
                    json("{'endpoint':'shop','method':'notifications/message','params':{'level':'info','data':'for ada'}}"));
            assertThat(messages(as.apply("eve"), 0)).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.holdpoint.facade.Stage#eras")
    void promptsAndResourcesPassOnlyWhereEnabled(Revision client, Revision server) {
        try (var stage = Stage.with(ScriptedServer.speaking(server))) {
            stage.server()
                    .always("prompts/list", r -> r.result("{\"prompts\":[{\"name\":\"p\"}],\"cacheScope\":\"public\"}"))
                    .always("prompts/get", r -> r.result("{\"messages\":[]}"))
                    .always("resources/read", r -> r.error(200, -32002, "No such resource"));
            Guest guest = stage.mute(client);

            JsonNode listed = guest.send("prompts/list", "{}").result();
            assertThat(listed.at("/prompts/0/name").asString()).isEqualTo("p");
            assertThat(client.isLegacy() || listed.path("cacheScope").asString().equals("private")).isTrue();
            assertThat(guest.send("prompts/get", "{'name':'p'}").result().has("messages")).isTrue();
            assertThat(guest.send("resources/read", "{'uri':'file:///é'}").error().path("code").asInt())
                    .isEqualTo(client.isLegacy() ? -32002 : ErrorCodes.INVALID_PARAMS);

            stage.tenant().mcp().put("/endpoints/shop", Map.of("url", stage.server().url())).expect(200);
            assertThat(guest.send("prompts/get", "{'name':'p'}").error().path("code").asInt())
                    .isEqualTo(ErrorCodes.METHOD_NOT_FOUND);
            assertThat(stage.mute(client).greeting().path("capabilities").has("prompts")).isFalse();
        }
    }

    private static JsonNode messages(Guest guest, int seconds) {
        return guest.call("wait_for_server_messages", "{'timeoutSeconds':" + seconds + "}").result()
                .at("/structuredContent/messages");
    }

    private static void push(Stage stage, String method, String params) {
        stage.server().push(new Message.Notification(method, json(params)).toJson().toString());
    }
}
