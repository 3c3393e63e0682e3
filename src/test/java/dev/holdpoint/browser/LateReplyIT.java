package dev.holdpoint.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A read says "pending", but its reply reaches the inbox only after the request was answered. */
class LateReplyIT extends BrowserCase {

    private String id;

    @Test
    void doesNotBringBackARequestThatWasAnsweredHere() {
        holdTheReplyTo("inbox.load(id)");
        follow();
        page.evaluate("inbox.answer(id, {action: 'accept'})");

        assertThat(page.evaluate("release().then(statusNow)")).isEqualTo("accepted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inbox.load(id)", "inbox.recall('r-1')"})
    void isPutRightIfTheListNeverHadTheRequest(String read) {
        holdTheReplyTo(read);
        tenant.mcp().post("/input-requests/" + id, Map.of("action", "accept")).expect(200);
        follow();
        page.evaluate("release()");

        await().pollInSameThread().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(page.evaluate("statusNow()")).isEqualTo("accepted"));
    }

    /** Returns when the server has replied. The inbox sees that reply at {@code release()}. */
    private void holdTheReplyTo(String read) {
        id = start("billing", "wipe", "{}", ",\"reference\":\"r-1\"").expect(202).text("/inputRequest/id");
        page.navigate(host.with(""));
        page.evaluate("""
                async ([script, token, id]) => {
                  const {Inbox} = await import(script);
                  const inbox = new Inbox({instance: "assistant", token});
                  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
                  const send = fetch;
                  window.fetch = (request) => {
                    window.fetch = send;
                    return send(request).finally(arrived.resolve).finally(() => released.promise);
                  };
                  const reading = %s;
                  const release = () => (released.resolve(), reading);
                  Object.assign(window, {inbox, id, release, statusNow: () => inbox.entries.get(id).request.status});
                  await arrived.promise;
                }""".formatted(read), List.of(node.url() + "/widget.js", tenant.browserToken("ada"), id));
    }

    private void follow() {
        page.evaluate("new Promise((resolve) => inbox.start().addEventListener('change', () => resolve()))");
    }
}
