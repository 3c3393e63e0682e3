package dev.holdpoint.event;

import static dev.holdpoint.event.Samples.references;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.store.Ids;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.transaction.support.TransactionTemplate;

@Timeout(120)
class FeedTest {

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();
    private final Samples samples = new Samples(node, tenant);
    private final TestClient agent = tenant.agent();

    @Test
    void pagesInOrder() {
        String start = agent.get("/events?after=now").text("/next");
        Event first = samples.write("a");
        Stream.of("b", "c").forEach(samples::write);

        TestResponse page = agent.get("/events?limit=2&after=" + start);
        TestResponse rest = agent.get("/events?limit=2&after=" + page.text("/next"));

        assertThat(references(page)).containsExactly("a", "b");
        assertThat(references(rest)).containsExactly("c");
        assertThat(List.of(page.text("/more"), rest.text("/more"))).containsExactly("true", "false");
        assertThat(page.text("/events/0/id")).isEqualTo(first.id().toString());
        assertThat(page.at("/events/0").propertyNames()).containsExactlyInAnyOrder("id", "instance", "type", "at",
                "actor", "callId", "endpoint", "tool", "reference", "detail");
        assertThat(references(agent.get("/events?after=" + rest.text("/next")))).isEmpty();
    }

    @Test
    void neitherSkipsNorWaitsForATransactionThatCommitsLate() {
        TestResponse during = node.bean(TransactionTemplate.class).execute(_ -> {
            samples.write("slow 1");
            samples.write("slow 2");
            CompletableFuture.runAsync(() -> samples.write("quick"), Thread::startVirtualThread).join();
            return agent.get("/events");
        });
        TestResponse second = agent.get("/events?limit=1&after=" + during.text("/next"));

        assertThat(references(during)).containsExactly("quick");
        assertThat(references(second)).containsExactly("slow 1");
        assertThat(references(agent.get("/events?after=" + second.text("/next")))).containsExactly("slow 2");
    }

    @Test
    void aReaderBesideManyWritersGetsEachEventOnce() {
        List<CompletableFuture<Void>> writers = IntStream.range(0, 8)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 100).forEach(i -> samples.write(writer + "/" + i)),
                        Thread::startVirtualThread))
                .toList();
        var read = new ArrayList<String>();
        String next = "";
        for (boolean last = false; !last;) {
            boolean written = writers.stream().allMatch(CompletableFuture::isDone);
            TestResponse page = agent.get("/events?limit=50&after=" + next);
            read.addAll(references(page));
            next = page.text("/next");
            last = written && !page.at("/more").asBoolean();
        }

        assertThat(read).hasSize(800).doesNotHaveDuplicates();
    }

    @Test
    void filters() {
        UUID call = Ids.next();
        samples.write("a", "call.started", "ann", call);
        samples.write("b", "input_request.created", "bob", Ids.next());
        samples.write("c", "call.completed", "ann", call);

        assertThat(references(agent.get("/events?callId=" + call))).containsExactly("a", "c");
        assertThat(references(agent.get("/events?subject=bob"))).containsExactly("b");
        assertThat(references(agent.get("/events?conversation=chat-of-ann"))).containsExactly("a", "c");
        assertThat(references(agent.get("/events?type=input_request.*,call.completed"))).containsExactly("b", "c");
    }

    @Test
    void showsAKeyOnlyWhatItReaches() {
        UUID call = samples.write("bob's", "call.started", "bob", Ids.next()).callId();
        samples.write("ann's", "call.started", "ann", Ids.next());
        TestClient ann = tenant.mcp(tenant.newKeyFor("ann", "call"));
        tenant.api().put("/v1/instances/other", Map.of()).expect(201);

        assertThat(references(ann.get("/events?subject=bob"))).containsExactly("ann's");
        assertThat(references(ann.get("/events?callId=" + call))).isEmpty();
        assertThat(references(node.newTenant().mcp().get("/events?callId=" + call))).isEmpty();
        assertThat(references(tenant.api().get("/v1/instances/other/mcp/events"))).isEmpty();
        tenant.mcp(tenant.newKey("answer")).get("/events").expectProblem(403, "missing_scope");
        node.client().bearer(tenant.newKeyFor("ann", "manage")).get("/v1/events").expect(403);
        assertThat(tenant.api().get("/v1/events").at("/events").findValuesAsString("type")).contains("key.created",
                "instance.created", "call.started");
    }

    @Test
    void namesWhatIsWrongWithARequest() {
        assertThat(agent.get("/events?after=" + Ids.next()).expectProblem(400, "invalid_request")).contains("'next'");
        assertThat(agent.get("/events?type=Completed").expectProblem(400, "invalid_request"))
                .contains("call.completed");
        agent.get("/events?wait=61").expect(400);
    }

    @Test
    void aLongPollEndsWithTheFirstEventThatFits() {
        String start = agent.get("/events?after=now").text("/next");
        var waiting = agent.async(client -> client.get("/events?wait=60&type=call.completed&after=" + start));
        assertThat(references(agent.get("/events?wait=1&after=" + start))).isEmpty();

        samples.write("other", "call.started", null, Ids.next());
        samples.write("wanted");

        assertThat(references(waiting.join())).containsExactly("wanted");
    }

    @Test
    void aStreamResumesAfterAnyFrame() {
        Stream.of("a", "b").forEach(samples::write);
        TestClient streaming = agent.header("Accept", "text/event-stream");
        String afterFirst;
        try (var lines = streaming.stream("GET", "/events?type=call.*", null).body()) {
            afterFirst = next(lines.iterator(), "id: ");
        }

        var resumed = streaming.header("Last-Event-ID", afterFirst).stream("GET", "/events?after=now", null);
        try (var body = resumed.body()) {
            Iterator<String> lines = body.iterator();
            assertThat(resumed.headers().firstValue("Content-Type")).hasValue("text/event-stream");
            assertThat(next(lines, "data: ")).contains("\"reference\":\"b\"");
            samples.write("live");
            assertThat(next(lines, "data: ")).contains("\"reference\":\"live\"");
        }
    }

    @Test
    void aStreamEndsWithItsKey() {
        TestResponse key = tenant.api().post("/v1/keys", Map.of("name", "Brief", "scopes", List.of("call")));
        try (var lines = tenant.mcp(key.text("/apiKey")).header("Accept", "text/event-stream")
                .stream("GET", "/events", null).body()) {
            tenant.api().delete("/v1/keys/" + key.text("/id")).expect(204);
            samples.write("after the revocation");

            assertThat(lines.toList()).noneMatch(line -> line.contains("after the revocation"));
        }
    }

    @Test
    void deletionsEraseTheirEvents() {
        samples.write("ann's", "call.started", "ann", Ids.next());
        samples.write("bob's", "call.started", "bob", Ids.next());
        node.jdbc().sql("""
                insert into event (id, tenant_id, instance, type, at, actor, subject)
                select gen_random_uuid(), ?, ?, 'call.started', now(), 'test', 'ann' from generate_series(1, 20001)
                """).params(tenant.id(), tenant.instance()).update();

        node.bean(TransactionTemplate.class).executeWithoutResult(
                _ -> node.context().publishEvent(new SubjectErased(tenant.id(), "ann")));
        assertThat(references(agent.get("/events"))).containsExactly("bob's");
        assertThat(agent.get("/events?subject=ann").at("/events")).isEmpty();

        tenant.api().delete(tenant.instancePath()).expect(204);
        assertThat(references(tenant.api().get("/v1/events"))).isEmpty();
        assertThat(tenant.api().get("/v1/events?type=instance.deleted").at("/events")).hasSize(1);

        node.operator().delete("/v1/tenants/" + tenant.id()).expect(204);
        assertThat(node.jdbc().sql("select count(*) from event where tenant_id = ?").param(tenant.id())
                .query(Long.class).single()).isZero();
    }

    @Test
    void eventsAreKeptForNinetyDays() {
        Event event = samples.write("old");
        EventRetention retention = node.bean(EventRetention.class);

        retention.purge(event.at().plus(Duration.ofDays(90)).minusSeconds(1), Integer.MAX_VALUE);
        assertThat(references(agent.get("/events"))).containsExactly("old");

        retention.purge(event.at().plus(Duration.ofDays(90)).plusSeconds(1), Integer.MAX_VALUE);
        assertThat(references(agent.get("/events"))).isEmpty();
    }

    private static String next(Iterator<String> lines, String field) {
        return Stream.generate(lines::next).filter(line -> line.startsWith(field)).findFirst().orElseThrow()
                .substring(field.length());
    }
}
