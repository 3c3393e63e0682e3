package dev.holdpoint.event;

import static org.springframework.transaction.event.TransactionPhase.BEFORE_COMMIT;

import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenancyChanged;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Clock;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Records changes of tenancy. It erases just before the commit, to catch the events that the deletion itself writes. */
@Component
class TenancyAudit {

    private final Events events;
    private final EventLog log;
    private final Clock clock;

    TenancyAudit(Events events, EventLog log, Clock clock) {
        this.events = events;
        this.log = log;
        this.clock = clock;
    }

    @EventListener
    void record(TenancyChanged change) {
        events.record(Event.of(change.tenantId(), change.instance(), change.type(), clock.instant(), change.actor(),
                change.detail()));
    }

    @TransactionalEventListener(phase = BEFORE_COMMIT, fallbackExecution = true)
    void erase(TenantDeleted deleted) {
        log.erase(Selection.of(deleted.tenantId(), null, null));
    }

    @TransactionalEventListener(phase = BEFORE_COMMIT, fallbackExecution = true)
    void erase(InstanceDeleted deleted) {
        log.erase(Selection.of(deleted.tenantId(), deleted.instance(), null));
    }

    @TransactionalEventListener(phase = BEFORE_COMMIT, fallbackExecution = true)
    void erase(SubjectErased erased) {
        log.erase(Selection.of(erased.tenantId(), null, erased.subject()));
    }
}
