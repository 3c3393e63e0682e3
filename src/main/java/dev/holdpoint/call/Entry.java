package dev.holdpoint.call;

import static java.util.Objects.requireNonNull;

import dev.holdpoint.event.Event;
import dev.holdpoint.store.Columns;
import dev.holdpoint.store.Ids;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A transition as {@link Ledger} stores it. It is sealed on its caller's thread, so that the shared statement has only
 * to bind it.
 *
 * @param ticket tells it from a rival for the same call, and for a new call is the call's id
 */
record Entry(UUID ticket, Call call, RequestChange requestChange, byte @Nullable [] params,
        byte @Nullable [] continuation, byte @Nullable [] report, byte @Nullable [] outcome,
        byte @Nullable [] questions, List<Event> events) {

    enum RequestChange {
        NONE, OPENED, ALTERED
    }

    static final Columns<Entry> TICKET = Columns.<Entry>none().uuid("ticket", Entry::ticket);

    static final Columns<Entry> CALL_KEY = Columns.<Origin>none()
            .uuid("id", Origin::id)
            .uuid("tenant_id", Origin::tenantId)
            .from(Entry::origin);

    /** A request repeats these from its call, for the indexes of inboxes. */
    private static final Columns<Origin> ADDRESS = Columns.<Origin>none()
            .text("instance", Origin::instance)
            .text("subject", Origin::subject)
            .text("conversation", Origin::conversation);

    static final Columns<Entry> CALL_ORIGIN = ADDRESS
            .text("endpoint", Origin::endpoint)
            .uuid("endpoint_id", Origin::endpointId)
            .text("server_host", Origin::serverHost)
            .text("method", Origin::method)
            .text("tool", Origin::tool)
            .text("reference", Origin::reference)
            .text("trace_id", Origin::traceId)
            .integer("input_timeout", origin -> (int) origin.inputTimeout().toSeconds())
            .bytes("idempotency_key", origin -> origin.idempotency() == null ? null : origin.idempotency().key())
            .bytes("fingerprint", origin -> origin.idempotency() == null ? null : origin.idempotency().fingerprint())
            .time("created_at", Origin::createdAt)
            .from(Entry::origin);

    /** What every version of a call states anew. */
    static final Columns<Entry> CALL_STATE = Columns.<Call>none()
            .integer("version", Call::version)
            .text("status", call -> call.status().word())
            .time("updated_at", Call::updatedAt)
            .integer("attempt", call -> call.dispatch().attempt())
            .uuid("node_id", call -> call.dispatch().node())
            .text("flight", call -> Words.of(call.dispatch().flight()))
            .uuid("credential_id", call -> call.dispatch().credentialId())
            .text("approval", call -> Words.of(call.approval()))
            .integer("server_rounds", Call::serverRounds)
            .integer("sign_ins", Call::signIns)
            .bool("cancelling", Call::cancelling)
            .bool("stream_lost", Call::streamLost)
            .uuid("request_id", call -> call.request() == null ? null : call.request().id())
            .text("error_code", call -> call.ending() == null ? null : call.ending().code())
            .from(Entry::call)
            .bytes("continuation", Entry::continuation)
            .bytes("outcome", Entry::outcome);

    /** Null here means that what is stored stays. */
    static final Columns<Entry> CALL_ADDITIONS = Columns.<Entry>none()
            .bytes("params", Entry::params)
            .bytes("report", Entry::report);

    static final Columns<Entry> REQUEST_KEY = Columns.<Entry>none().uuid("id", entry -> entry.request().id());

    static final Columns<Entry> REQUEST_ORIGIN = ADDRESS
            .uuid("call_id", Origin::id)
            .uuid("tenant_id", Origin::tenantId)
            .from(Entry::origin)
            .integer("round", entry -> entry.request().round())
            .text("asker", entry -> Words.of(entry.request().asker()))
            .text("audience", entry -> Words.of(entry.request().audience()))
            .time("created_at", entry -> entry.request().createdAt())
            .time("expires_at", entry -> entry.request().expiresAt());

    static final Columns<Entry> REQUEST_STATE = Columns.<InputRequest>none()
            .text("status", request -> request.status().word())
            .bool("needs_rerun", InputRequest::needsRerun)
            .text("note", request -> request.note() == null ? null : Words.of(request.note()))
            .time("due_at", InputRequest::dueAt)
            .time("resolved_at", InputRequest::resolvedAt)
            .from(Entry::request)
            .bytes("questions", Entry::questions);

    static Entry of(Transition transition, CallSeals seals) {
        Call before = transition.before();
        Call after = transition.after();
        UUID tenant = after.origin().tenantId();
        RequestChange change = Objects.equals(before.request(), after.request())
                ? RequestChange.NONE
                : before.isAt(requireNonNull(after.request()).id()) ? RequestChange.ALTERED : RequestChange.OPENED;
        return new Entry(before.isStored() ? Ids.next() : after.id(), after, change,
                seals.params.seal(tenant, after.id(), transition.paramsToStore()),
                seals.continuation.seal(tenant, after.id(), after.dispatch().continuation()),
                seals.report.seal(tenant, after.id(), transition.newReport()),
                seals.sealEnding(after.origin(), after.ending()),
                seals.sealQuestions(tenant, change == RequestChange.NONE ? null : after.pending()),
                transition.events());
    }

    boolean startsCall() {
        return call.version() == 1;
    }

    int bytes() {
        return length(params) + length(continuation) + length(report) + length(outcome) + length(questions);
    }

    private Origin origin() {
        return call.origin();
    }

    private InputRequest request() {
        return requireNonNull(call.request());
    }

    private static int length(byte @Nullable [] sealed) {
        return sealed == null ? 0 : sealed.length;
    }
}
