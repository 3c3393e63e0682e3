package dev.holdpoint.operations;

import dev.holdpoint.store.Patience;
import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import javax.sql.DataSource;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Lets migrations and erasures take as long as they need. */
@Component
class LongWork implements Callback {

    private final DataSource database;

    LongWork(DataSource database) {
        this.database = database;
    }

    /** These are published inside the erasing transaction. */
    @EventListener({TenantDeleted.class, InstanceDeleted.class, SubjectErased.class})
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void beforeErasure() {
        Patience.grant(database);
    }

    @Override
    public boolean supports(Event event, @Nullable Context context) {
        return event == Event.BEFORE_EACH_MIGRATE;
    }

    @Override
    public boolean canHandleInTransaction(Event event, Context context) {
        return true;
    }

    @Override
    public void handle(Event event, Context context) {
        Patience.grant(context.getConnection());
    }

    @Override
    public String getCallbackName() {
        return "patience";
    }
}
