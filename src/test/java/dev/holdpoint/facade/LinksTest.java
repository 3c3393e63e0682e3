package dev.holdpoint.facade;

import static dev.holdpoint.facade.Guest.json;
import static dev.holdpoint.facade.Guest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.ArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** A client accepts a link on opening it, which must not spend the one retry that follows error -32042. */
class LinksTest {

    private static final JsonNode ACCEPT = json("{'action':'accept'}");

    @AutoClose
    private final Stage stage = Stage.with(ScriptedServer.legacy());

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void theRetryWaitsUntilThePersonHasFinished(Revision client) {
        var asked = new ArrayList<String>();

        JsonNode result = stage.askable(client).converse("links", ask -> {
            asked.add(ask.at("/params/message").asString());
            assertThat(stage.server().calls()).hasSize(1);
            return ACCEPT;
        });

        assertThat(asked).containsExactly("Connect", "Accept once you have finished on the page that opened.");
        assertThat(text(result)).isEqualTo("done");
        assertThat(stage.server().calls()).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aPersonWhoDoesNotFinishCausesNoRetry(Revision client) {
        JsonNode result = stage.askable(client).converse("links",
                ask -> ask.path("params").has("url") ? ACCEPT : json("{'action':'decline'}"));

        assertThat(result.path("_meta").path(Results.CALL).path("status").asString()).isEqualTo("denied");
        assertThat(stage.server().calls()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aClientWithoutFormsIsToldWhereThePersonCanAnswer(Revision client) {
        var guest = new Guest(client, "{'elicitation':{'url':{}}}", stage.door("/shop"));

        JsonNode paused = guest.converse("links", _ -> ACCEPT);

        assertThat(stage.server().calls()).hasSize(1);
        JsonNode request = stage.pending();
        assertThat(text(paused)).contains("paused", request.path("id").asString());
        stage.answerElsewhere(ACCEPT.toString());
        assertThat(text(guest.call("wait_for_call", "{'callId':" + request.path("callId") + "}").result()))
                .isEqualTo("done");
    }
}
