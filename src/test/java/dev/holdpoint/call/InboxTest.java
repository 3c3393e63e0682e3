package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InboxTest {

    private final Scene scene = new Scene(ScriptedServer.modern());
    private final TestClient inbox = scene.tenant.mcp();

    @AfterEach
    void stop() {
        scene.close();
    }

    @Test
    void anUnchangedPollIsNotModified() {
        scene.pause("confirm");
        String tag = inbox.get("/input-requests?subject=ada").header("ETag");
        scene.pause("confirm", Map.of("subject", "bob"));

        // A proxy that compresses responses weakens their tags.
        for (String known : List.of(tag, "W/" + tag)) {
            var poll = inbox.header("If-None-Match", known).get("/input-requests?subject=ada").expect(304);
            assertThat(poll.header("ETag")).isEqualTo(tag);
        }
        inbox.header("If-None-Match", tag).get("/input-requests?subject=ada&wait=1").expect(304);
    }

    @Test
    void aLongPollIsRefusedAndKeptFromCachesLikeAnyRequest() {
        String poll = "/input-requests?wait=1";
        scene.tenant.agent().header("If-None-Match", "\"x\"").get(poll).expectProblem(403, "missing_scope");

        assertThat(inbox.header("If-None-Match", "\"x\"").get(poll).expect(200).header("Cache-Control"))
                .contains("no-store");
    }

    @Test
    void aLongPollEndsWithEachChange() {
        var appearing = pollFrom(inbox.get("/input-requests"));
        var paused = scene.pause("confirm");
        assertThat(appearing.join().expect(200).text("/requests/0/id")).isEqualTo(paused.requestId);

        var vanishing = pollFrom(appearing.join());
        paused.answer(ACCEPT).expect(200);
        assertThat(vanishing.join().expect(200).at("/requests")).isEmpty();
    }

    @Test
    void requestsAreListedOldestFirstAndFiltered() {
        var first = scene.pause("confirm");
        var second = scene.pause("confirm", Map.of("conversation", "another", "reference", "call_2"));
        var third = scene.pause("confirm", Map.of("subject", "bob"));

        var page = inbox.get("/input-requests?limit=2");
        assertThat(ids(page)).containsExactly(first.requestId, second.requestId);
        assertThat(ids(inbox.get("/input-requests?cursor=" + page.text("/next")))).containsExactly(third.requestId);
        assertThat(ids(inbox.get("/input-requests?subject=ada&conversation=chat"))).containsExactly(first.requestId);
        assertThat(ids(inbox.get("/input-requests?reference=call_2"))).containsExactly(second.requestId);

        first.answer(ACCEPT).expect(200);
        var accepted = inbox.get("/input-requests?status=accepted");
        assertThat(ids(accepted)).containsExactly(first.requestId);
        assertThat(accepted.text("/requests/0/callStatus")).isEqualTo("completed");
        assertThat(accepted.at("/requests/0/questions")).isEmpty();
    }

    @Test
    void aPageOfLargeApprovalsEndsEarlyAndLosesNone() {
        Map<String, Object> large = Map.of("arguments", Map.of("text", "x".repeat(6 << 20)));
        List<String> all = IntStream.range(0, 4).mapToObj(_ -> scene.pause("wipe", large).requestId).toList();

        var page = inbox.get("/input-requests");

        assertThat(ids(page)).isEqualTo(all.subList(0, 3));
        assertThat(ids(inbox.get("/input-requests?cursor=" + page.text("/next")))).isEqualTo(all.subList(3, 4));
    }

    @Test
    void simultaneousPollsEachGetTheirOwnInbox() {
        List<String> requests = IntStream.range(0, 30)
                .mapToObj(i -> scene.pause("confirm", Map.of("subject", "user-" + i)).requestId).toList();

        var polls = IntStream.range(0, 30)
                .mapToObj(i -> inbox.async(client -> client.get("/input-requests?subject=user-" + i))).toList();

        assertThat(polls.stream().map(poll -> ids(poll.join()))).isEqualTo(requests.stream().map(List::of).toList());
    }

    private CompletableFuture<TestResponse> pollFrom(TestResponse last) {
        return inbox.header("If-None-Match", last.header("ETag"))
                .async(client -> client.get("/input-requests?wait=60"));
    }

    private static List<String> ids(TestResponse page) {
        return page.expect(200).at("/requests").valueStream().map(request -> request.path("id").asString()).toList();
    }
}
