package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.holdpoint.testing.Ports;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartFailureTest {

    private static final TestDatabase DATABASE = TestDatabase.create();

    @ParameterizedTest
    @CsvSource(delimiter = '|',
            textBlock = """
                    spring.datasource.url=postgres://u:hunter2@db/x | SPRING_DATASOURCE_URL must have the form
                    server.port=eighty                              | SERVER_PORT has a wrong value
                    holdpoint.limits.request-size=hunter2           | HOLDPOINT_LIMITS_REQUEST_SIZE must be a size
                    holdpoint.public-url=example.com/holdpoint      | HOLDPOINT_PUBLIC_URL must be a scheme and a host
                    holdpoint.session-lifetime=12                   | HOLDPOINT_SESSION_LIFETIME must be a duration with its unit
                    holdpoint.retention.interval=60                 | HOLDPOINT_RETENTION_INTERVAL must be a duration with its unit
                    holdpoint.retention.interval=0s                 | HOLDPOINT_RETENTION_INTERVAL must be longer than zero
                    holdpoint.egress.allow=localhost                | which is not a CIDR range
                    holdpoint.keyset-file=                          | keyset create FILE
                    holdpoint.keyset-file=pom.xml                   | pom.xml is not a master keyset
                    holdpoint.egress.max-response=2GB               | HOLDPOINT_EGRESS_MAX_RESPONSE must be from 1KB to under 2GB
                    holdpoint.egress.max-response=32                | HOLDPOINT_EGRESS_MAX_RESPONSE must be from 1KB to under 2GB
                    holdpoint.connector.keep-alive=0s               | HOLDPOINT_CONNECTOR_KEEP_ALIVE must be longer than zero
                    holdpoint.events.webhook-timeout=0s             | HOLDPOINT_EVENTS_WEBHOOK_TIMEOUT must be longer than zero
                    holdpoint.limits.held-streams=0                 | HOLDPOINT_LIMITS_HELD_STREAMS must be 1 or more
                    """)
    void namesTheSettingAndNeverItsValue(String setting, String expected) {
        assertThat(refusal(DATABASE, setting)).contains(expected).doesNotContain("hunter2", "\n");
    }

    @Test
    void saysThatTheDatabaseIsUnreachable() {
        assertThat(refusal(DATABASE, "spring.datasource.url=jdbc:postgresql://127.0.0.1:" + Ports.free() + "/x"))
                .contains("refused", "SPRING_DATASOURCE_URL");
    }

    @Test
    void refusesAnotherDatabasesKeyset() {
        assertThat(refusal(TestNode.shared().database(), "holdpoint.keyset-file=" + DATABASE.keysetFile()))
                .contains("does not open this database");
    }

    @Test
    void saysThatThePortIsTaken() {
        int port = URI.create(TestNode.shared().url()).getPort();

        assertThat(refusal(TestDatabase.create(), "server.port=" + port)).startsWith("Port " + port + " is in use");
    }

    private static String refusal(TestDatabase database, String setting) {
        Throwable failure = catchThrowable(() -> TestNode.start(database, setting).close());
        return StartFailure.explain(failure).orElseThrow(() -> new AssertionError("Not explained", failure));
    }
}
