package dev.holdpoint.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.event.EventLog.Page;
import dev.holdpoint.store.Retention;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.transaction.support.TransactionTemplate;

/** A reader that is far behind gets by a shortcut just what it would get by passing over everything. */
@Timeout(300)
class ShortcutTest {

    // Its own, because calls are purged here long before their events.
    @AutoClose
    private static final TestNode NODE = TestNode.start("holdpoint.calls.retention=1d",
            "holdpoint.retention.interval=1d");

    private static final List<List<String>> TYPES = List.of(List.of(), List.of(), List.of("call.failed"),
            List.of("credential.*", "call.failed"), List.of("call.*"), List.of("input_request.*"),
            List.of("call.completed", "credential.stored"), List.of("call.started"), List.of("call.denied"));

    private final TestTenant tenant = NODE.newTenant();
    private final EventLog log = NODE.bean(EventLog.class);
    private final Random random = new Random(13);

    @Test
    void aRareSelectionIsReadToItsEndAtOnce() {
        writeCalls(11_000, 0.01);
        tenant.api().post("/v1/subjects/erase", Map.of("subject", "s-8")).expect(204);

        for (Selection rare : List.of(Selection.of(tenant.id(), null, "s-7"), Selection.of(tenant.id(), "quiet", null),
                new Selection(tenant.id(), tenant.instance(), null, "c-7", null, List.of()),
                new Selection(tenant.id(), null, null, null, null, List.of("call.failed", "credential.*")))) {
            Page<Event> page = log.read(rare, Cursor.START, 10_000);

            assertThat(page.full()).as("%s", rare).isFalse();
            assertThat(ids(page)).isNotEmpty().isEqualTo(scan(rare));
        }
    }

    @Test
    void everySelectionGetsWhatAScanGetsAlsoOnceCallsArePurged() {
        // More than two strides of the events are uncommon.
        writeCalls(13_000, 0.9);
        NODE.jdbc().sql("analyze call, event").update();
        compareRandomSelections();

        purgeOldCalls();
        compareRandomSelections();
    }

    @Test
    void aTransactionThatCommitsLateIsKept() {
        String theirs = "/events?subject=s-7&limit=1000&after=";
        writeCalls(4_000, 0.01);
        TestResponse during = NODE.bean(TransactionTemplate.class).execute(_ -> {
            writeCalls(1_000, 0.01);
            CompletableFuture.runAsync(() -> writeCalls(1_000, 0.01), Thread::startVirtualThread).join();
            return tenant.agent().get(theirs);
        });
        List<UUID> late = ids(tenant.agent().get(theirs + during.text("/next")));

        assertThat(late).isNotEmpty();
        assertThat(List.of(ids(during), late)).flatMap(ids -> ids)
                .containsExactlyInAnyOrderElementsOf(scan(Selection.of(tenant.id(), tenant.instance(), "s-7")));
    }

    @Test
    void anErasureFindsEveryEventWhetherItsCallIsThereOrNot() {
        writeCalls(11_000, 0.01);
        erase("s-1");
        erase("busy");

        purgeOldCalls();
        erase("s-2");
    }

    @Test
    void purgesDoNotWaitForEachOtherAndTheLaterMarkHolds() {
        writeCalls(11_000, 0.01);
        String purge = "delete from call where tenant_id = ? and reference::int between ? and ?";

        NODE.bean(TransactionTemplate.class).executeWithoutResult(_ -> {
            NODE.jdbc().sql(purge).params(tenant.id(), 0, 999).update();
            assertThat(CompletableFuture.supplyAsync(
                    () -> NODE.jdbc().sql(purge).params(tenant.id(), 9_000, 9_999).update(),
                    Thread::startVirtualThread)).succeedsWithin(Duration.ofSeconds(60)).isEqualTo(1000);
        });

        var theirs = new Selection(tenant.id(), tenant.instance(), null, "c-7", null, List.of());
        var read = new ArrayList<UUID>();
        Page<Event> page = null;
        do {
            page = log.read(theirs, page == null ? Cursor.START : page.next(), 10_000);
            read.addAll(ids(page));
        } while (page.full());
        assertThat(read).isEqualTo(scan(theirs));
    }

    @Test
    void aWebhookWantsWhatItsSelectionReads() {
        writeCalls(300, 0.5);
        List<Event> all = log.read(Selection.of(tenant.id(), null, null), Cursor.START, 10_000).entries().stream()
                .map(EventLog.Entry::value).toList();

        for (int i = 0; i < 100; i++) {
            Selection some = randomSelection();
            var webhook = new Webhook(UUID.randomUUID(), tenant.id(), some.instance(), some.subject(), some.types(),
                    new byte[0], false, NODE.clock().instant(), Cursor.START);

            assertThat(all.stream().filter(event -> webhook.wants(event.instance(), event.subject(), event.type()))
                    .map(Event::id).toList()).as("%s", some).isEqualTo(scan(webhook.selection()));
        }
    }

    private void compareRandomSelections() {
        for (int i = 0; i < 40; i++) {
            Selection selection = randomSelection();
            List<UUID> expected = scan(selection);
            var read = new ArrayList<UUID>();
            Cursor cursor = Cursor.START;
            for (boolean more = true; more;) {
                int limit = 1 + (random.nextBoolean() ? expected.size() : random.nextInt(1 + expected.size()));
                Page<UUID> page = log.read(selection, cursor, limit, "type",
                        (row, _) -> row.getObject("id", UUID.class));
                // A stream may be cut after any event.
                int taken = page.entries().isEmpty() ? 0 : 1 + random.nextInt(2 * page.entries().size());
                boolean cut = taken < page.entries().size();
                page.entries().stream().limit(taken).forEach(entry -> read.add(entry.value()));
                cursor = cut ? page.entries().get(taken - 1).cursor() : page.next();
                more = cut || page.full();
            }
            assertThat(read).as("%s", selection).isEqualTo(expected);
        }
    }

    private Selection randomSelection() {
        return new Selection(tenant.id(), oneOf(null, tenant.instance(), tenant.instance(), "quiet"),
                oneOf(null, null, "busy", "s-" + random.nextInt(50), "s-" + random.nextInt(50)),
                oneOf(null, null, null, null, "long", "c-" + random.nextInt(50)), null,
                TYPES.get(random.nextInt(TYPES.size())));
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void erase(String subject) {
        Selection all = new Selection(tenant.id(), null, null, null, null, List.of("call.*", "credential.*"));
        var others = new ArrayList<>(scan(all));
        others.removeAll(new HashSet<>(scan(Selection.of(tenant.id(), null, subject))));

        tenant.api().post("/v1/subjects/erase", Map.of("subject", subject)).expect(204);

        assertThat(scan(Selection.of(tenant.id(), null, subject))).isEmpty();
        assertThat(scan(all)).isEqualTo(others);
    }

    /** Half of the first 8,000 calls. */
    private void purgeOldCalls() {
        int old = NODE.jdbc().sql("""
                update call set updated_at = updated_at - interval '2 days'
                where tenant_id = ? and reference::int < 8000 and reference::int % 2 = 0""").param(tenant.id())
                .update();
        NODE.context().getBeansOfType(Retention.class).values()
                .forEach(kind -> kind.purge(NODE.clock().instant(), 10_000));
        assertThat(old).isPositive();
        assertThat(NODE.jdbc().sql("select count(*) from call where updated_at < now() - interval '1 day'")
                .query(Integer.class).single()).isZero();
    }

    private List<UUID> scan(Selection selection) {
        var filter = Filter.of(selection);
        return NODE.jdbc().sql("select id from event where true " + filter.sql() + " order by tx, id")
                .params(filter.parameters()).query(UUID.class).list();
    }

    private static List<UUID> ids(Page<Event> page) {
        return page.entries().stream().map(entry -> entry.value().id()).toList();
    }

    private static List<UUID> ids(TestResponse page) {
        return page.expect(200).at("/events").valueStream().map(event -> UUID.fromString(event.get("id").asString()))
                .toList();
    }

    /** Each call has three events, in transactions of 500 calls. One that fails also has an event that names no call. */
    private void writeCalls(int count, double failing) {
        for (int first = 0; first < count; first += 500) {
            // The mark of orphans is set a little ahead, and must not thereby cover the whole history.
            NODE.database().jdbc()
                    .sql("do $$ begin for i in 1..1000 loop perform pg_current_xact_id(); commit; end loop; end $$")
                    .update();
            NODE.jdbc()
                    .sql("""
                            with dice as (
                                select n, abs(hashint8extended(n, :seed) % 1000) as a, abs(hashint8extended(n, :seed + 1) % 1000) as b,
                                    abs(hashint8extended(n, :seed + 2) % 1000) as c, abs(hashint8extended(n, :seed + 3) % 1000) as d
                                from generate_series(:first, :last) n),
                            calls as (
                                insert into call (id, tenant_id, instance, subject, conversation, status, reference, endpoint,
                                    endpoint_id, server_host, method, tool, trace_id, input_timeout, created_at, version, updated_at,
                                    attempt, flight, approval, server_rounds, sign_ins, cancelling, stream_lost)
                                select md5(:seed || '/' || n || :tenant)::uuid, :tenant,
                                    case when a < 15 then 'quiet' else :instance end,
                                    case when b < 500 then 'busy' when b < 900 then 's-' || b % 50 end,
                                    case when c < 300 then 'long' when c < 900 then 'c-' || c % 50 end,
                                    case when d < 1000 * :failing then 'failed' else 'completed' end, n, 'billing',
                                    :tenant, 'host', 'tools/call', 'refund', 'trace', 60, now(), 2, now(), 1, 'none', 'none', 0, 0,
                                    false, false
                                from dice returning *)
                            insert into event (id, tenant_id, instance, type, at, actor, call_id, subject, conversation)
                            select md5(id || type)::uuid, tenant_id, instance, type, now(), 'test', call_id, subject, chat
                            from calls, lateral (values ('call.started', id, conversation),
                                ('input_request.created', id, conversation), ('call.' || status, id, conversation),
                                ('credential.stored', null, null)) made (type, call_id, chat)
                            where call_id is not null or status = 'failed'""")
                    .param("seed", random.nextInt()).param("first", first)
                    .param("last", Math.min(first + 500, count) - 1).param("tenant", tenant.id())
                    .param("instance", tenant.instance()).param("failing", failing).update();
        }
    }
}
