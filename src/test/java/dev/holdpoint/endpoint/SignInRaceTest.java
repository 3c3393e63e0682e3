package dev.holdpoint.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A sign-in that ends while another commit to its call is under way. */
class SignInRaceTest extends OAuthScene {

    @Test
    void aSignInJustBeforeThePauseIsCommittedStillCounts() throws SQLException {
        CompletableFuture<TestResponse> call;
        try (var _ = holdBackCommits()) {
            call = tenant.agent().async(_ -> call("whoami", "ada"));
            eventually(() -> !issuer.requests("/.well-known/oauth-authorization-server").isEmpty() && aCommitWaits());
            connect("ada");
        }

        assertThat(ended(call.join()).text("/status")).isEqualTo("completed");
    }

    @Test
    void aSignInThatCrossesTheReminderStillCounts() throws SQLException, InterruptedException {
        TestResponse call = call("whoami", "ada").expect(202);
        CompletableFuture<Void> signIn;
        try (var _ = holdBackCommits()) {
            node.clock().advance(Duration.ofMinutes(25));
            eventually(this::aCommitWaits);
            signIn = CompletableFuture.runAsync(() -> connect("ada"), Thread::startVirtualThread);
            eventually(() -> files.get("/credential?subject=ada").status() == 200);
            // Nothing shows that the sign-in has read the call. If it has not, there is no race, and it counts too.
            Thread.sleep(300);
        }
        signIn.join();

        assertThat(ended(call).text("/status")).isEqualTo("completed");
    }

    /** Calls can be read but not written, until the connection is closed. */
    private Connection holdBackCommits() throws SQLException {
        Connection connection = node.database().dataSource().getConnection();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("lock table call in share mode");
        }
        return connection;
    }

    private boolean aCommitWaits() {
        return node.jdbc().sql("select exists (select from pg_locks where relation = 'call'::regclass and not granted)")
                .query(Boolean.class).single();
    }
}
