package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.APPROVE;
import static dev.holdpoint.call.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormerHolderTest {

    @Test
    void aHolderThatLearnsLateOfItsCallsEndLeavesTheSessionToTheNodeThatKeptIt() throws SQLException {
        try (var holder = TestNode.shared().startPeer(); var scene = new Scene(holder, ScriptedServer.legacy())) {
            var paused = scene.pause("links");
            TestTenant elsewhere = scene.tenant.on(TestNode.shared());

            // With no connection to spare, the holder cannot read what becomes of the call.
            HikariDataSource pool = holder.bean(HikariDataSource.class);
            var taken = new ArrayList<Connection>();
            while (taken.size() < pool.getMaximumPoolSize()) {
                taken.add(pool.getConnection());
            }
            var answered = elsewhere.mcp().post("/input-requests/" + paused.requestId, APPROVE);
            for (Connection connection : taken) {
                connection.close();
            }
            eventually(() -> assertThat(holder.bean(Attempts.class).all()).isEmpty());

            assertThat(answered.text("/call/status")).isEqualTo("completed");
            elsewhere.agent().post("/calls", Scene.body("act", Map.of())).expect(200);
            assertThat(scene.server.received("DELETE")).isEmpty();
        }
    }
}
