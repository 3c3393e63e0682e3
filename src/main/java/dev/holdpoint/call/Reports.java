package dev.holdpoint.call;

import dev.holdpoint.store.Columns;
import dev.holdpoint.store.KeyedStatement;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.Gatherers;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Stores the progress and logs of this node's calls. That is no transition: it has no version and no event. */
@Component
class Reports {

    /** A report may have over a mebibyte. */
    private static final int AT_ONCE = 32;

    private record Unsaved(Attempt attempt, Call call, Report report) {

        UUID tenantId() {
            return call.origin().tenantId();
        }
    }

    private final Attempts attempts;
    private final Columns<Unsaved> columns;
    private final KeyedStatement update;

    Reports(Attempts attempts, CallSeals seals, JdbcTemplate jdbc) {
        this.attempts = attempts;
        columns = Columns.<Unsaved>none().uuid("id", it -> it.call().id()).uuid("tenant_id", Unsaved::tenantId)
                .integer("attempt", it -> it.call().dispatch().attempt())
                .bytes("report", it -> seals.report.seal(it.tenantId(), it.call().id(), it.report()));
        // A row that a transition holds is left for the next time, since waiting could deadlock with its batch.
        update = new KeyedStatement(jdbc, """
                update call set report = free.report from (
                    select c.id, c.report from (%s) c, lateral (
                        select from call where id = any (array[c.id]) and tenant_id is not distinct from c.tenant_id
                            and attempt = c.attempt
                        for no key update skip locked) locked) free
                where call.id = any (array[free.id]) returning call.id"""
                .formatted(columns.arraysOf(List.of()).select()));
    }

    void save() {
        attempts.all().stream()
                .flatMap(attempt -> attempt.unsavedReport().map(report -> new Unsaved(attempt, attempt.call(), report))
                        .stream())
                .gather(Gatherers.windowFixed(AT_ONCE)).forEach(this::save);
    }

    private void save(List<Unsaved> reports) {
        var saved = new HashSet<UUID>();
        update.run(List.of(columns.arraysOf(reports)), row -> saved.add(row.getObject(1, UUID.class)));
        reports.stream().filter(it -> saved.contains(it.call().id())).forEach(it -> it.attempt().saved(it.report()));
    }
}
