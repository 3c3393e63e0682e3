package dev.holdpoint.event;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/**
 * One way to find the events after a cursor's head, as parts of a statement of {@link EventLog}. Each is phrased so that
 * only the right index fits: statistics cannot know which tenant is the quiet one.
 *
 * @param rows what to select from, in order
 * @param horizon the query for the last position that it looks at, which yields none if it looks to the end
 * @param complete the condition under which it misses nothing
 */
record Search(String rows, String horizon, String complete) {

    /** A statement passes over so many rows at most, so that even on a cold disk it ends within its timeout. */
    static final int STRIDE = 10_000;

    /** So many calls have about a stride of events. */
    private static final int FEW_CALLS = 2_000;

    /** The index {@code event_uncommon} has all events but those of a call that are of these types. */
    private static final List<String> COMMON_TYPES = List.of("call.started", "call.completed", "input_request.created",
            "input_request.accepted");

    private static final String AHEAD = "(tenant_id, tx, id) > (:tenant_id, :tx, :id) and tenant_id <= :tenant_id";
    private static final String UNCOMMON_AHEAD = AHEAD + COMMON_TYPES.stream()
            .collect(joining("', '", " and (call_id is null or type not in ('", "'))"));
    private static final String NO_HORIZON = "select null::bigint, null::uuid";

    /** Passes over every event, or a stride of them if it has to sift. */
    static Search plain(Selection selection, String conditions, int limit) {
        return selection.siftsItsTenant()
                ? stride(AHEAD, conditions, limit)
                : new Search(afterHead(selection, conditions), NO_HORIZON, "true");
    }

    /** Passes over none of the tenant's ordinary calls but those that the selection names. */
    static Optional<Search> shortcut(Selection selection, String conditions, int limit) {
        Search uncommon = stride(UNCOMMON_AHEAD, conditions, limit);
        if (COMMON_TYPES.stream().noneMatch(selection::hasType)) {
            return Optional.of(uncommon);
        }
        if (selection.conversation() != null) {
            // Only a call's events have a conversation.
            String calls = callsOf("conversation");
            return Optional.of(new Search(fetched(eventsOf(calls, conditions), limit), NO_HORIZON, reachAll(calls)));
        }
        if (selection.subject() == null && selection.instance() == null) {
            return Optional.empty();
        }
        String calls = callsOf(selection.subject() != null ? "subject" : "instance");
        String both = """
                (%s) union %s and not exists (select from frontier where (horizon_tx, horizon_id) < (tx, id))"""
                .formatted(sifted(UNCOMMON_AHEAD, conditions, limit), eventsOf(calls, conditions));
        return Optional.of(new Search(fetched(both, limit), uncommon.horizon, reachAll(calls)));
    }

    static String afterHead(Selection selection, String conditions) {
        if (selection.callId() != null) {
            return "(select * from event where call_id = :call_id offset 0) event"
                    + " where (tx, id) > (:tx, :id) %s order by tx, id".formatted(conditions);
        }
        if (selection.tenantId() != null) {
            return "event where (tenant_id, tx, id) > (:tenant_id, :tx, :id) %s order by tenant_id, tx, id"
                    .formatted(conditions);
        }
        return "event where (tx, id) > (:tx, :id) %s order by tx, id".formatted(conditions);
    }

    private static Search stride(String ahead, String conditions, int limit) {
        return new Search(fetched("select * from (%s) sifted".formatted(sifted(ahead, conditions, limit)), limit),
                "select tx, id from event where %s order by tenant_id, tx, id offset %d limit 1"
                        .formatted(ahead, STRIDE - 1),
                "true");
    }

    /** A limit ends the stride, since before PostgreSQL 18 an upper bound on several columns does not end a scan. */
    private static String sifted(String ahead, String conditions, int limit) {
        return """
                select tx, id from (select * from event where %s order by tenant_id, tx, id limit %d) event
                where true %s order by tenant_id, tx, id limit %d""".formatted(ahead, STRIDE, conditions, limit);
    }

    /** The wanted rows are fetched last, so that sifting needs only the index where that has the columns. */
    private static String fetched(String positions, int limit) {
        return """
                (%s order by tx, id limit %d) wanted (wanted_tx, wanted_id),
                lateral (select * from event where tx = wanted_tx and id = wanted_id offset 0) event"""
                .formatted(positions, limit);
    }

    private static String callsOf(String column) {
        return """
                array(select id from call where tenant_id = :tenant_id and %1$s between :%1$s and :%1$s
                      order by %1$s, id limit %2$d)""".formatted(column, FEW_CALLS + 1);
    }

    private static String eventsOf(String calls, String conditions) {
        return """
                select tx, id from (select * from event where call_id = any (%s) offset 0) event
                where (tx, id) > (:tx, :id) %s""".formatted(calls, conditions);
    }

    /** An event repeats the address of its call, so it is found unless that call is gone or one too many. */
    private static String reachAll(String calls) {
        return ":tx > (select max(last_tx) from event_orphans) and cardinality(%s) <= %d".formatted(calls, FEW_CALLS);
    }
}
