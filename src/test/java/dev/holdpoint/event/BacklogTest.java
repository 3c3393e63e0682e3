package dev.holdpoint.event;

import static dev.holdpoint.event.Samples.references;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.WebhookReceiver;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.transaction.support.TransactionTemplate;

/** Readers that are far behind, and webhooks with much undelivered. */
@Timeout(120)
class BacklogTest {

    private static final TestNode NODE = TestNode.start();

    private final TestTenant tenant = NODE.newTenant();
    private final Samples samples = new Samples(NODE, tenant);
    private final EventLog log = NODE.bean(EventLog.class);
    private final TestClient webhooks = tenant.api().under("/v1/webhooks");

    /** The samples have no calls, as after a purge. So no shortcut through calls holds, and readers pass over all. */
    @BeforeAll
    static void markOrphans() {
        NODE.jdbc().sql("update event_orphans set last_tx = ?").param(Long.MAX_VALUE).update();
    }

    @AfterAll
    static void stop() {
        NODE.close();
    }

    @Test
    void oneStatementPassesOverOnlySoManyEvents() {
        Cursor start = log.end();
        writeOthers(15_000);
        samples.write("wanted", "call.completed", "ann", UUID.randomUUID());

        for (Selection rare : List.of(Selection.of(tenant.id(), null, "ann"),
                new Selection(tenant.id(), null, null, null, null, List.of("call.completed")))) {
            Page<Event> first = log.read(rare, start, 100);
            Page<Event> second = log.read(rare, first.next(), 100);

            assertThat(first.entries()).isEmpty();
            assertThat(List.of(first.full(), second.full())).containsExactly(true, false);
            assertThat(second.entries()).extracting(entry -> entry.value().reference()).containsExactly("wanted");
        }
    }

    @Test
    void theFeedFillsItsPagesAcrossStatements() {
        String rare = "/events?type=call.completed&after=";
        String start = log.end().encode();
        writeOthers(9_999);
        samples.write("the last of a statement");
        samples.write("the first of the next");
        writeOthers(21_000);
        samples.write("far");
        samples.write("near");

        TestResponse page = tenant.agent().get(rare + start + "&limit=3");
        TestResponse rest = tenant.agent().get(rare + page.text("/next") + "&limit=3");

        assertThat(references(page)).containsExactly("the last of a statement", "the first of the next", "far");
        assertThat(references(rest)).containsExactly("near");
        assertThat(List.of(page.text("/more"), rest.text("/more"))).containsExactly("true", "false");
    }

    @Test
    void aStreamThatIsFarBehindTellsItsCursorOnTheWay() {
        String start = log.end().encode();
        writeOthers(21_000);
        samples.write("wanted");

        try (var lines = tenant.agent().header("Accept", "text/event-stream")
                .stream("GET", "/events?type=call.completed&after=" + start, null).body()) {
            assertThat(lines.filter(line -> line.matches("(id|data): .*")).limit(4).toList()).satisfiesExactly(
                    first -> assertThat(first).startsWith("id: "), second -> assertThat(second).startsWith("id: "),
                    third -> assertThat(third).startsWith("id: "), data -> assertThat(data).contains("wanted"));
        }
    }

    @Test
    void aReaderThatIsFarBehindKeepsATransactionThatCommitsLate() {
        String rare = "/events?type=call.completed&after=";
        TestResponse during = NODE.bean(TransactionTemplate.class).execute(_ -> {
            samples.write("slow");
            CompletableFuture.runAsync(() -> writeOthers(11_000), Thread::startVirtualThread).join();
            return tenant.agent().get(rare);
        });
        samples.write("later");

        assertThat(references(during)).isEmpty();
        assertThat(references(tenant.agent().get(rare + during.text("/next")))).containsExactly("slow", "later");
    }

    @Test
    void aFilteredWebhookCatchesUp() {
        try (var receiver = new WebhookReceiver()) {
            UUID id = disabledWebhook(receiver);
            writeOthers(21_000);
            samples.write("wanted");

            webhooks.post("/" + id + "/redrive").expect(200);

            await().atMost(Duration.ofSeconds(60)).untilAsserted(() -> assertThat(receiver.received())
                    .extracting(request -> request.event().path("reference").asString()).containsExactly("wanted"));
        }
    }

    @Test
    void manyDeadLettersAreRedrivenInSteps() {
        NODE.jdbc().sql("""
                create function refuse_many() returns trigger language plpgsql as $$
                begin
                    assert (select count(*) from changed) <= 10000;
                    return null;
                end $$;
                create trigger refuse_many after update on webhook_delivery referencing new table as changed
                for each statement execute function refuse_many()""").update();
        try (var receiver = new WebhookReceiver()) {
            UUID id = disabledWebhook(receiver);
            List<UUID> dead = writeDeadLetters(id, 12_000);
            TestClient webhook = webhooks.under("/" + id);

            assertThat(webhook.post("/redrive", "{}").expect(200).text("/redriven")).isEqualTo("12000");
            assertThat(webhook.get("").text("/dead")).isEqualTo("0");

            UUID other = disabledWebhook(receiver);
            List<UUID> chosen = List.of(writeDeadLetters(other, 3).getLast(), dead.getFirst());
            assertThat(webhooks.post("/" + other + "/redrive", Map.of("eventIds", chosen)).text("/redriven"))
                    .isEqualTo("1");
            assertThat(webhooks.get("/" + other).text("/dead")).isEqualTo("2");
        }
    }

    @Test
    void aDeletionMayOutlastTheSocketTimeout() {
        try (var receiver = new WebhookReceiver()) {
            UUID id = disabledWebhook(receiver);
            writeDeadLetters(id, 1);
            NODE.jdbc().sql("""
                    create function dawdle() returns trigger language plpgsql as $$
                    begin
                        perform pg_sleep(6);
                        return null;
                    end $$;
                    create trigger dawdle after delete on webhook_delivery
                    for each row when (old.webhook_id = '%s') execute function dawdle()""".formatted(id)).update();

            try (TestNode hasty = NODE.startPeer("spring.datasource.hikari.data-source-properties.socketTimeout=5")) {
                tenant.on(hasty).api().delete("/v1/webhooks/" + id).expect(204);
            }
            webhooks.get("/" + id).expect(404);
        }
    }

    private UUID disabledWebhook(WebhookReceiver receiver) {
        UUID id = UUID.fromString(webhooks.post("", Map.of("url", receiver.url(), "types", List.of("call.completed")))
                .expect(201).text("/id"));
        await().atMost(Duration.ofSeconds(60)).until(() -> NODE.jdbc()
                .sql("update webhook set disabled = true where id = ? and holder is null").param(id).update() == 1);
        return id;
    }

    private List<UUID> writeDeadLetters(UUID webhookId, int count) {
        return NODE.jdbc().sql("""
                insert into webhook_delivery (webhook_id, event_id, event_tx, attempts)
                select ?, gen_random_uuid(), event_tx(), 11 from generate_series(1, ?) returning event_id
                """).params(webhookId, count).query(UUID.class).list();
    }

    private void writeOthers(int count) {
        NODE.jdbc().sql("""
                insert into event (id, tenant_id, instance, type, at, actor, subject)
                select gen_random_uuid(), ?, ?, 'call.started', now(), 'test', 'bob' from generate_series(1, ?)
                """).params(tenant.id(), tenant.instance(), count).update();
    }
}
