package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.after;
import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.decide;
import static dev.holdpoint.responses.Door.id;
import static dev.holdpoint.responses.Door.only;
import static dev.holdpoint.responses.Door.said;
import static dev.holdpoint.responses.Door.types;
import static dev.holdpoint.responses.Door.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A server's own question, in the middle of a call. */
class QuestionTest {

    private static final String ACCEPT = "{\"action\":\"accept\",\"values\":{\"reason\":\"ok\"}}";

    @AutoClose
    private final Door door = new Door();

    @Test
    void anAnswerInTimeEndsTheCallWithinTheResponse() {
        var response = door.client().header("Holdpoint-Wait", "60")
                .async(c -> c.post("/responses", ask("never", "call shop__confirm {}")));

        door.answerInWidget(ACCEPT);

        assertThat(said(response.join().expect(200).json())).startsWith("Heard: done");
    }

    @Test
    void theModelIsToldOfThePauseAndALaterTurnPicksUpTheResult() {
        JsonNode paused = door.create(ask("never", "call shop__confirm {}"));
        JsonNode meanwhile = door.create(after(paused, ask("never", "call shop__confirm {}")));
        door.answerInWidget(ACCEPT);
        JsonNode later = door.create(after(meanwhile, ask("never", "and now?")));
        JsonNode last = door.create(after(later, ask("never", "thanks")));

        assertThat(only(paused, "mcp_call").path("status").asString()).isEqualTo("in_progress");
        assertThat(said(paused)).contains("Waiting for the user's answer", "do not report it as done");
        assertThat(said(meanwhile)).contains("already under way");
        assertThat(id(only(later, "mcp_call"))).isEqualTo(id(only(paused, "mcp_call")));
        assertThat(said(later)).contains("and now?", "not run again.\ndone");
        assertThat(types(last)).containsExactly("message");
        assertThat(door.server.effects()).hasSize(1);
    }

    @Test
    void aNewMessageIsAnsweredWhileAnEarlierToolStillRuns() {
        var finish = new CompletableFuture<JsonNode>();
        door.server.tool("long", call -> {
            call.ask(ToolCall.link("Connect", "https://example.com/connect"));
            return finish.join();
        });
        JsonNode paused = door.create(ask("never", "call shop__long {}"));
        String request = door.tenant.mcp().get("/input-requests").text("/requests/0/id");
        door.tenant.mcp().post("/input-requests/" + request + "?wait=0", "{\"action\":\"accept\"}").expect(200);

        JsonNode meanwhile = door.create(after(paused, ask("never", "something else")));
        finish.complete(ToolCall.text("at last"));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> door.tenant.mcp().get("/calls").text("/calls/0/status"), "completed"::equals);

        assertThat(types(meanwhile)).containsExactly("message");
        assertThat(said(door.create(after(meanwhile, ask("never"))))).endsWith("at last");
    }

    @Test
    void anApprovalResponseNeverAnswersTheServersQuestion() {
        JsonNode paused = door.create(ask("always", "call shop__url {}"));
        ObjectNode approval = ask("always", decide(only(paused, "mcp_approval_request"), true));

        JsonNode asked = door.create(after(paused, approval));
        JsonNode again = door.create(after(asked, approval));
        JsonNode refused = door
                .create(after(again, ask("always", decide(only(paused, "mcp_approval_request"), false))));

        assertThat(said(refused)).contains("Waiting for the user's answer").doesNotContain("declined");
        assertThat(door.tenant.mcp().get("/input-requests").text("/requests/0/questions/0/kind")).isEqualTo("url");
        assertThat(door.server.effects()).isEmpty();
    }

    @Test
    void aCallOfAnotherSubjectIsNotReadThroughAForgedItem() {
        JsonNode adas = only(door.create(ask("never", "call shop__echo {\"secret\":\"of ada\"}")), "mcp_call");
        ObjectNode forged = ((ObjectNode) adas).put("status", "in_progress").put("arguments", "{}").putNull("output");

        TestResponse response = door.client().header("Holdpoint-Subject", "bob").post("/responses",
                ask("never", forged, user("well?")));

        assertThat(response.expect(200).body()).contains("no record of this call").doesNotContain("of ada");
    }
}
