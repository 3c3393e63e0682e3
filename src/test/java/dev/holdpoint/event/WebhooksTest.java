package dev.holdpoint.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.holdpoint.store.Ids;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.WebhookReceiver;
import dev.holdpoint.testing.WebhookReceiver.Received;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;

class WebhooksTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final Samples samples = new Samples(node, tenant);
    private final TestClient webhooks = tenant.api().under("/v1/webhooks");
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AfterEach
    void stop() {
        webhooks.get("").at("/webhooks").forEach(webhook -> webhooks.delete("/" + webhook.get("id").asString()));
        receiver.close();
    }

    @Test
    void deliversWhatTheStandardLibraryVerifies() throws Exception {
        samples.write("before");
        TestResponse created = create(webhooks, receiver);
        samples.write("unwanted", "input_request.created", null, Ids.next());
        Event event = samples.write("Zoë");

        eventually(() -> assertThat(references(receiver)).containsExactly("Zoë"));
        Received request = receiver.received().getFirst();
        verify(created.text("/secret"), request);
        assertThat(request.headers().firstValue("webhook-id")).hasValue(event.id().toString());
        assertThat(TestClient.JSON.readTree(request.body()).propertyNames()).containsExactly("type", "timestamp",
                "data");
        assertThat(request.event()).isEqualTo(tenant.mcp().get("/events?callId=" + event.callId()).at("/events/0"));
        assertThat(webhooks.get("").body()).contains(receiver.url()).doesNotContain("whsec_");
        assertThat(node.jdbc().sql("select w::text || encode(destination, 'escape') from webhook w").query(String.class)
                .list().toString()).doesNotContain("/hook");
        eventually(
                () -> assertThat(node.actuator().get("/prometheus").body()).contains("holdpoint_webhook_lag_seconds"));
    }

    @Test
    void keepsACallsEventsInOrderAcrossPages() {
        create(webhooks, receiver);
        UUID call = Ids.next();
        List<String> written = IntStream.range(0, 450).mapToObj(Integer::toString).toList();
        node.bean(TransactionTemplate.class).executeWithoutResult(
                _ -> written.forEach(reference -> samples.write(reference, "call.deferred", null, call)));

        eventually(() -> assertThat(references(receiver)).isEqualTo(written));
    }

    @Test
    void manyWebhooksEachGetTheirOwnEventsOnceAndNoOthers() {
        var expected = new ArrayList<String>();
        IntStream.range(0, 20).forEach(i -> webhooks.post("",
                Map.of("url", receiver.url(), "subject", "user-" + i, "types",
                        List.of(i % 2 == 0 ? "call.*" : "call.completed")))
                .expect(201));

        node.bean(TransactionTemplate.class).executeWithoutResult(_ -> {
            expected.add(samples.write("late", "call.completed", "user-19", Ids.next()).reference());
            for (int i = 0; i < 4; i++) {
                String subject = "user-" + i;
                CompletableFuture.runAsync(() -> {
                    samples.write("unwanted", "input_request.created", subject, Ids.next());
                    samples.write(subject, "call.completed", subject, Ids.next());
                }, Thread::startVirtualThread).join();
                expected.add(subject);
                eventually(() -> assertThat(references(receiver)).contains(subject));
            }
        });

        eventually(() -> assertThat(references(receiver)).containsExactlyInAnyOrderElementsOf(expected));
    }

    @Test
    void deliversWhatCommitsLate() {
        create(webhooks, receiver);
        node.bean(TransactionTemplate.class).executeWithoutResult(_ -> {
            samples.write("slow");
            CompletableFuture.runAsync(() -> samples.write("quick"), Thread::startVirtualThread).join();
            eventually(() -> assertThat(references(receiver)).containsExactly("quick"));
        });

        eventually(() -> assertThat(references(receiver)).containsExactly("quick", "slow"));
    }

    @Test
    void retriesForOverADayThenKeepsADeadLetterToRedrive() {
        TestClient webhook = at(create(webhooks, receiver));
        receiver.respond(_ -> 500);
        Event event = samples.write("stubborn");

        eventually(() -> {
            TestResponse waiting = webhook.get("/deliveries?status=retrying");
            waiting.at("/deliveries").forEach(delivery -> advanceTo(delivery.get("nextAttemptAt").asString()));
            assertThat(webhook.get("").text("/dead")).isEqualTo("1");
        });
        TestResponse dead = webhook.get("/deliveries?status=dead");
        assertThat(dead.text("/deliveries/0/event/id")).isEqualTo(event.id().toString());
        assertThat(dead.text("/deliveries/0/status")).isEqualTo("dead");
        assertThat(dead.text("/deliveries/0/lastError")).contains("HTTP 500");
        assertThat(receiver.received()).hasSize(11);
        assertThat(node.clock().instant()).isAfter(event.at().plus(Duration.ofDays(1)));

        receiver.respond(_ -> 200);
        assertThat(webhook.post("/redrive").text("/redriven")).isEqualTo("1");
        eventually(() -> assertThat(webhook.get("/deliveries").at("/deliveries")).isEmpty());
        assertThat(receiver.received()).hasSize(12).extracting(Received::body)
                .containsOnly(receiver.received().getFirst().body());
    }

    @Test
    void anEventThatIsRefusedHoldsUpNoOther() {
        TestClient webhook = at(create(webhooks, receiver));
        receiver.respond(request -> request.body().contains("poison") ? 400 : 200);
        UUID call = Ids.next();
        Event poison = samples.write("poison", "call.started", null, call);
        samples.write("sound", "call.completed", null, call);

        eventually(() -> {
            assertThat(references(receiver)).contains("sound");
            assertThat(webhook.get("").text("/retrying")).isEqualTo("1");
        });
        webhook.delete("/deliveries/" + poison.id()).expect(204);
    }

    @Test
    void aReceiverThatIsGoneDisablesItsWebhookAndLosesNothing() {
        TestClient webhook = at(create(webhooks, receiver));
        receiver.respond(_ -> 410);
        samples.write("first");
        eventually(() -> assertThat(webhook.get("").text("/status")).isEqualTo("disabled"));
        samples.write("meanwhile");

        receiver.respond(_ -> 200);
        webhook.post("/redrive", Map.of()).expect(200);

        eventually(() -> assertThat(references(receiver)).containsExactlyInAnyOrder("first", "first", "meanwhile"));
    }

    @Test
    void aSlowReceiverDelaysNobodyElse() {
        var released = new CompletableFuture<Integer>();
        try (var slow = new WebhookReceiver()) {
            slow.respond(_ -> released.join());
            create(webhooks, slow);
            create(webhooks, receiver);
            samples.write("first");
            eventually(() -> assertThat(references(slow)).contains("first"));

            samples.write("second");

            eventually(() -> assertThat(references(receiver)).contains("first", "second"));
        } finally {
            released.complete(200);
        }
    }

    @Test
    void takesOverFromADeadNode() {
        TestResponse created = create(webhooks, receiver);
        eventually(() -> assertThat(node.jdbc().sql("update webhook set holder = ? where id = ? and holder is null")
                .params(Ids.next(), UUID.fromString(created.text("/id"))).update()).isOne());

        samples.write("orphaned");

        eventually(() -> assertThat(references(receiver)).containsExactly("orphaned"));
    }

    @Test
    void reachesNoFurtherThanItsKey() {
        TestClient ann = node.client().bearer(tenant.newKeyFor("ann", "manage")).under("/v1/webhooks");
        String wide = "/" + webhooks.post("", Map.of("url", receiver.url(), "types", List.of("none.*"))).text("/id");
        ann.post("", Map.of("url", receiver.url(), "subject", "bob")).expect(201);
        samples.write("bob's", "call.started", "bob", Ids.next());
        new Samples(node, node.newTenant()).write("a namesake's", "call.started", "ann", Ids.next());
        samples.write("ann's", "call.started", "ann", Ids.next());

        eventually(() -> assertThat(references(receiver)).containsExactly("ann's"));
        assertThat(ann.get("").at("/webhooks")).hasSize(1);
        for (TestClient outsider : List.of(ann, node.newTenant().api().under("/v1/webhooks"))) {
            assertThat(List.of(outsider.get(wide), outsider.delete(wide), outsider.get(wide + "/deliveries"),
                    outsider.post(wide + "/redrive"), outsider.post(wide + "/test"),
                    outsider.post(wide + "/rotate-secret"))).extracting(TestResponse::status).containsOnly(404);
        }
        node.client().bearer(tenant.agentKey()).post("/v1/webhooks", Map.of("url", receiver.url())).expect(403);
    }

    @Test
    void aKeyBoundToAnInstanceMakesWebhooksForThatOne() {
        tenant.api().put("/v1/instances/other", Map.of()).expect(201);
        TestClient bound = node.client().under("/v1/webhooks").bearer(tenant.api()
                .post("/v1/keys", Map.of("name", "Bound", "scopes", List.of("manage"), "instance", "other"))
                .text("/apiKey"));

        assertThat(create(bound, receiver).text("/instance")).isEqualTo("other");
        bound.post("", Map.of("url", receiver.url(), "instance", tenant.instance())).expect(404);
        webhooks.post("", Map.of("url", receiver.url(), "instance", "absent")).expect(404);
    }

    @Test
    void bothSecretsSignForADayAfterARotation() throws Exception {
        TestResponse created = create(webhooks, receiver);
        String fresh = at(created).post("/rotate-secret").text("/secret");

        assertThat(at(created).post("/test").text("/delivered")).isEqualTo("true");
        verify(created.text("/secret"), receiver.received().getLast());
        verify(fresh, receiver.received().getLast());

        node.clock().advance(Duration.ofHours(25));
        at(created).post("/test").expect(200);
        verify(fresh, receiver.received().getLast());
        assertThatThrownBy(() -> verify(created.text("/secret"), receiver.received().getLast()))
                .isInstanceOf(WebhookVerificationException.class);
    }

    @Test
    void aTestSaysWhatIsWrong() {
        receiver.respond(_ -> 302);

        assertThat(at(create(webhooks, receiver)).post("/test").text("/error")).contains("Redirects are not followed");
        assertThat(webhooks.post("", Map.of("url", "hooks/mine")).expectProblem(400, "invalid_request"))
                .contains("'url'");
        webhooks.post("", Map.of()).expect(400);
    }

    private static TestResponse create(TestClient client, WebhookReceiver to) {
        return client.post("", Map.of("url", to.url() + "\n", "types", List.of("call.*"))).expect(201);
    }

    private TestClient at(TestResponse created) {
        return webhooks.under("/" + created.text("/id"));
    }

    private void advanceTo(String time) {
        Duration ahead = Duration.between(node.clock().instant(), Instant.parse(time));
        node.clock().advance(ahead.isPositive() ? ahead : Duration.ZERO);
    }

    private static List<String> references(WebhookReceiver of) {
        return of.received().stream().map(request -> request.event().path("reference").asString()).toList();
    }

    private static void verify(String secret, Received request) throws Exception {
        new Webhook(secret).verify(request.body(), request.headers());
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60)).untilAsserted(assertion);
    }
}
