package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.ScriptedServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Working, paused and ended rows are in different indexes, and a filter must find them all. */
class SearchTest {

    @AutoClose
    private final Scene scene = new Scene(ScriptedServer.modern());

    @Test
    void callsAreFoundInEveryState() {
        var ended = scene.pause("confirm");
        ended.answer(ACCEPT).expect(200);
        String paused = scene.pause("confirm").callId;
        String working = scene.startSlowCall();

        assertThat(calls("endpoint=shop")).containsExactly(working, paused, ended.callId);
        assertThat(calls("tool=confirm")).containsExactly(paused, ended.callId);
        assertThat(calls("tool=slow")).containsExactly(working);
        assertThat(calls("endpoint=other")).isEmpty();
        assertThat(calls("status=working")).containsExactly(working);
        assertThat(calls("status=input_required&tool=confirm")).containsExactly(paused);
        assertThat(calls("status=expired")).isEmpty();
    }

    @Test
    void resolvedRequestsAreFoundByTheirCallsNames() {
        var adas = scene.pause("confirm", Map.of("reference", "one"));
        var bobs = scene.pause("confirm", Map.of("subject", "bob", "conversation", "other"));
        adas.answer(ACCEPT).expect(200);
        bobs.answer(ACCEPT).expect(200);
        String pending = scene.pause("confirm").requestId;

        assertThat(requests("status=all&subject=ada")).containsExactly(adas.requestId, pending);
        assertThat(requests("status=accepted&subject=ada")).containsExactly(adas.requestId);
        assertThat(requests("status=all&conversation=other")).containsExactly(bobs.requestId);
        assertThat(requests("status=all&reference=one")).containsExactly(adas.requestId);
        assertThat(requests("reference=one")).isEmpty();
    }

    private List<String> calls(String query) {
        return ids("/calls?" + query, "/calls");
    }

    private List<String> requests(String query) {
        return ids("/input-requests?" + query, "/requests");
    }

    private List<String> ids(String path, String list) {
        return scene.tenant.mcp().get(path).expect(200).at(list).valueStream().map(row -> row.path("id").asString())
                .toList();
    }
}
