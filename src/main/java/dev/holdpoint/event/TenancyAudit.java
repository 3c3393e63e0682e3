package dev.holdpoint.event;

import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenancyChanged;
import dev.holdpoint.tenancy.TenantDeleted;
import java.time.Clock;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Records changes of tenancy, and erases the events of what is deleted. */
@Component
class TenancyAudit {

    /** Events are found sooner while their calls are still there. */
    private static final int BEFORE_THE_CALLS = 0;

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

    @EventListener
    @Order(BEFORE_THE_CALLS)
    void erase(TenantDeleted deleted) {
        erase(Selection.of(deleted.tenantId(), null, null));
    }

    @EventListener
    @Order(BEFORE_THE_CALLS)
    void erase(InstanceDeleted deleted) {
        erase(Selection.of(deleted.tenantId(), deleted.instance(), null));
    }

    @EventListener
    @Order(BEFORE_THE_CALLS)
    void erase(SubjectErased erased) {
        erase(Selection.of(erased.tenantId(), null, erased.subject()));
    }

    /** What is written meanwhile, also by the deletion itself, is erased just before the commit. */
    private void erase(Selection theirs) {
        Cursor.Position settled = log.settled();
        log.erase(theirs);
        log.leaveNoOrphans();
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                log.erase(theirs, settled);
            }
        });
    }
}
