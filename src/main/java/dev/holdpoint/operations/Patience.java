package dev.holdpoint.operations;

import dev.holdpoint.tenancy.InstanceDeleted;
import dev.holdpoint.tenancy.SubjectErased;
import dev.holdpoint.tenancy.TenantDeleted;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.stereotype.Component;

/**
 * Lifts the socket's timeout for migrations and erasures, which take as long as their tables are large. The pool sets it
 * again when the connection comes back.
 */
@Component
class Patience implements Callback {

    private final DataSource database;

    Patience(DataSource database) {
        this.database = database;
    }

    /** These are published inside the erasing transaction. */
    @EventListener({TenantDeleted.class, InstanceDeleted.class, SubjectErased.class})
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void beforeErasure() {
        grant(DataSourceUtils.getConnection(database));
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
        grant(context.getConnection());
    }

    @Override
    public String getCallbackName() {
        return "patience";
    }

    private static void grant(Connection connection) {
        try {
            connection.setNetworkTimeout(Runnable::run, 0);
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Lifting the timeout", null, e);
        }
    }
}
