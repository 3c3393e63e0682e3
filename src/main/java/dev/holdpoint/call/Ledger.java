package dev.holdpoint.call;

import dev.holdpoint.event.Event;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.store.Batcher;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Commits transitions: new state and events in one guarded statement, shared by all who commit at the moment. */
@Component
class Ledger {

    private static final String CHANGE = """
            id, tenant_id, instance, endpoint, endpoint_id, server_host, method, tool, subject, conversation,
            reference, trace_id, input_timeout, idempotency_key, fingerprint, created_at, version, status, updated_at,
            attempt, node_id, flight, credential_id, approval, server_rounds, sign_ins, cancelling, stream_lost,
            request_id, error_code, params, continuation, report, outcome, request_changed, round, asker, audience,
            asked_at, expires_at, request_status, needs_rerun, note, due_at, resolved_at, questions""";

    /** The tenant is compared in a way that no index serves, which leaves the planner only the primary key. */
    private static final String COMMIT = """
            with change as (
                select *, row_number() over () as n from (select %s) as change
            ), started as (
                insert into call (
                    id, tenant_id, instance, endpoint, endpoint_id, server_host, method, tool, subject, conversation,
                    reference, trace_id, input_timeout, idempotency_key, fingerprint, created_at,
                    version, status, updated_at, attempt, node_id, flight, credential_id, approval, server_rounds,
                    sign_ins, cancelling, stream_lost, request_id, error_code, params, continuation, report, outcome)
                select id, tenant_id, instance, endpoint, endpoint_id, server_host, method, tool, subject, conversation,
                    reference, trace_id, input_timeout, idempotency_key, fingerprint, created_at,
                    version, status, updated_at, attempt, node_id, flight, credential_id, approval, server_rounds,
                    sign_ins, cancelling, stream_lost, request_id, error_code, params, continuation, report, outcome
                from change where version = 1
                on conflict (tenant_id, idempotency_key) where idempotency_key is not null do nothing
                returning id
            ), moved as (
                update call set
                    version = c.version, status = c.status, updated_at = c.updated_at, attempt = c.attempt,
                    node_id = c.node_id, flight = c.flight, credential_id = c.credential_id, approval = c.approval,
                    server_rounds = c.server_rounds, sign_ins = c.sign_ins, cancelling = c.cancelling,
                    stream_lost = c.stream_lost, request_id = c.request_id, error_code = c.error_code,
                    params = case when c.outcome is null then coalesce(call.params, c.params) end,
                    continuation = c.continuation, report = coalesce(c.report, call.report), outcome = c.outcome
                from change c
                where call.id = c.id and call.version = c.version - 1 and call.tenant_id is not distinct from c.tenant_id
                returning c.n
            ), won as (
                select * from change where n = any (array(select n from moved)) or id = any (array(select id from started))
            ), requests as (
                insert into input_request (id, call_id, tenant_id, instance, subject, conversation, round, asker,
                    audience, created_at, expires_at, status, needs_rerun, note, due_at, resolved_at, questions)
                select request_id, id, tenant_id, instance, subject, conversation, round, asker,
                    audience, asked_at, expires_at, request_status, needs_rerun, note, due_at, resolved_at, questions
                from won where request_changed
                on conflict (id) do update set
                    status = excluded.status, needs_rerun = excluded.needs_rerun, note = excluded.note,
                    due_at = excluded.due_at, resolved_at = excluded.resolved_at, questions = excluded.questions
            ), events as (
                insert into event (tx, id, tenant_id, instance, type, at, actor, call_id, request_id, endpoint, tool,
                    subject, conversation, reference, trace_id, detail)
                select (select event_tx()), e.id, c.tenant_id, c.instance, e.type, c.updated_at, e.actor, c.id,
                    e.request_id, c.endpoint, c.tool, c.subject, c.conversation, c.reference, c.trace_id, e.detail::json
                from (select %s) e join won c using (n)
            )
            select n from won"""
            .formatted(Columns.unnest(CHANGE),
                    Columns.unnest("n, id, type, actor, request_id, detail"));

    /** A transition, sealed on its caller's thread so that the shared statement has only to bind it. */
    private record Entry(Call call, boolean requestChanged, byte @Nullable [] params, byte @Nullable [] continuation,
            byte @Nullable [] report, byte @Nullable [] outcome, byte @Nullable [] questions, List<Event> events) {

        Origin origin() {
            return call.origin();
        }

        <T> @Nullable T ofRequest(Function<InputRequest, @Nullable T> column) {
            return call.request() == null ? null : column.apply(call.request());
        }

        <T> @Nullable T ofKey(Function<Idempotency, T> column) {
            Idempotency idempotency = origin().idempotency();
            return idempotency == null || call.version() > 1 ? null : column.apply(idempotency);
        }

        int bytes() {
            return length(params) + length(continuation) + length(report) + length(outcome) + length(questions);
        }

        private static int length(byte @Nullable [] sealed) {
            return sealed == null ? 0 : sealed.length;
        }
    }

    private record Placed(int entry, Event event) {}

    private final Batcher<Entry, Boolean> batcher = new Batcher<>(this::write, Entry::bytes);
    private final JdbcTemplate jdbc;
    private final KeyedStatement commit;
    private final CallSeals seals;

    Ledger(JdbcTemplate jdbc, CallSeals seals) {
        this.jdbc = jdbc;
        this.commit = new KeyedStatement(jdbc, COMMIT);
        this.seals = seals;
    }

    /** False if the call has moved on since it was read or, for a new call, if its idempotency key is taken. */
    boolean commit(Transition transition) {
        Call before = transition.before();
        Call after = transition.after();
        UUID tenant = after.origin().tenantId();
        boolean requestChanged = !Objects.equals(before.request(), after.request());
        return batcher.run(new Entry(after, requestChanged,
                seals.params.seal(tenant, after.id(), transition.paramsToStore()),
                seals.continuation.seal(tenant, after.id(), after.dispatch().continuation()),
                seals.report.seal(tenant, after.id(), transition.newReport()),
                seals.sealEnding(after.origin(), after.ending()),
                seals.sealQuestions(tenant, requestChanged ? after.pending() : null),
                transition.events()));
    }

    /** Progress is no transition: it has no version and no event. */
    void report(Call call, Report report) {
        UUID tenant = call.origin().tenantId();
        jdbc.update("update call set report = ? where id = ? and tenant_id = ? and attempt = ?",
                seals.report.seal(tenant, call.id(), report), call.id(), tenant, call.dispatch().attempt());
    }

    private List<Boolean> write(List<Entry> entries) {
        var events = new ArrayList<Placed>();
        for (int i = 0; i < entries.size(); i++) {
            for (Event event : entries.get(i).events()) {
                events.add(new Placed(i + 1, event));
            }
        }
        var won = new ArrayList<>(Collections.nCopies(entries.size(), false));
        commit.run(events(request(state(origin(Columns.of(entries)))).and(events)),
                row -> won.set(row.getInt(1) - 1, true));
        return won;
    }

    private static Columns<Entry> origin(Columns<Entry> columns) {
        return columns.uuid(e -> e.origin().id())
                .uuid(e -> e.origin().tenantId())
                .text(e -> e.origin().instance())
                .text(e -> e.origin().endpoint())
                .uuid(e -> e.origin().endpointId())
                .text(e -> e.origin().serverHost())
                .text(e -> e.origin().method())
                .text(e -> e.origin().tool())
                .text(e -> e.origin().subject())
                .text(e -> e.origin().conversation())
                .text(e -> e.origin().reference())
                .text(e -> e.origin().traceId())
                .integer(e -> (int) e.origin().inputTimeout().toSeconds())
                .bytes(e -> e.ofKey(Idempotency::key))
                .bytes(e -> e.ofKey(Idempotency::fingerprint))
                .time(e -> e.origin().createdAt());
    }

    private static Columns<Entry> state(Columns<Entry> columns) {
        return columns.integer(e -> e.call().version())
                .text(e -> e.call().status().word())
                .time(e -> e.call().updatedAt())
                .integer(e -> e.call().dispatch().attempt())
                .uuid(e -> e.call().dispatch().node())
                .text(e -> Words.of(e.call().dispatch().flight()))
                .uuid(e -> e.call().dispatch().credentialId())
                .text(e -> Words.of(e.call().approval()))
                .integer(e -> e.call().serverRounds())
                .integer(e -> e.call().signIns())
                .bool(e -> e.call().cancelling())
                .bool(e -> e.call().streamLost())
                .uuid(e -> e.ofRequest(InputRequest::id))
                .text(e -> e.call().ending() == null ? null : e.call().ending().code())
                .bytes(Entry::params)
                .bytes(Entry::continuation)
                .bytes(Entry::report)
                .bytes(Entry::outcome);
    }

    private static Columns<Entry> request(Columns<Entry> columns) {
        return columns.bool(Entry::requestChanged)
                .integer(e -> e.ofRequest(InputRequest::round))
                .text(e -> e.ofRequest(r -> Words.of(r.asker())))
                .text(e -> e.ofRequest(r -> Words.of(r.audience())))
                .time(e -> e.ofRequest(InputRequest::createdAt))
                .time(e -> e.ofRequest(InputRequest::expiresAt))
                .text(e -> e.ofRequest(r -> r.status().word()))
                .bool(e -> e.ofRequest(InputRequest::needsRerun))
                .text(e -> e.ofRequest(r -> r.note() == null ? null : Words.of(r.note())))
                .time(e -> e.ofRequest(InputRequest::dueAt))
                .time(e -> e.ofRequest(InputRequest::resolvedAt))
                .bytes(Entry::questions);
    }

    private static Columns<Placed> events(Columns<Placed> columns) {
        return columns.integer(Placed::entry)
                .uuid(p -> p.event().id())
                .text(p -> p.event().type())
                .text(p -> p.event().actor())
                .uuid(p -> p.event().requestId())
                .text(p -> Json.MAPPER.writeValueAsString(p.event().detail()));
    }
}
