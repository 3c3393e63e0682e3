package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.JarNode;
import dev.holdpoint.testing.Scratch;
import dev.holdpoint.testing.TestDatabase;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CommandsIT {

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();
    private final Path files = Scratch.directory();

    @Test
    void pausedCallsMoveFromAnExternalDatabaseToAnEmbeddedOneAndBack() throws Exception {
        TestTenant tenant;
        TestResponse first;
        TestResponse second;
        Path keyset;
        try (TestNode external = TestNode.start()) {
            tenant = external.newTenant();
            first = Agent.of(tenant, server).pause("Zoë\tof two\nlines");
            second = new Agent(tenant).pause("bob");
            keyset = external.database().keysetFile();
            succeed(JarNode.on(external.database()).patient(), "backup", file("external.zip"));
        }

        try (JarNode embedded = JarNode.standalone().allowingLoopback().patient()) {
            assertThat(succeed(embedded, "restore", file("external.zip"))).contains("master.keyset");
            Files.copy(keyset, embedded.dataDirectory().resolve("master.keyset"));
            new Agent(tenant.on(embedded.start())).finish(first);
            succeed(embedded, "backup", file("embedded.zip"));
            assertThat(fail(embedded, "restore", file("external.zip"))).contains("has tenants");
        }

        TestDatabase empty = TestDatabase.create();
        Files.write(files.resolve("cut.zip"), Arrays.copyOf(Files.readAllBytes(files.resolve("embedded.zip")), 2000));
        assertThat(fail(JarNode.on(empty).patient(), "restore", file("cut.zip"))).contains("was not restored");
        succeed(JarNode.on(empty).patient(), "restore", file("embedded.zip"));
        try (TestNode external = TestNode.start(empty, "holdpoint.keyset-file=" + keyset)) {
            var agent = new Agent(tenant.on(external));
            agent.finish(second);
            assertThat(agent.read(first).text("/subject")).isEqualTo("Zoë\tof two\nlines");
            assertThat(agent.read(first).text("/result/content/0/text")).isEqualTo("done");
            assertThat(agent.tenant().mcp().get("/events").at("/events").findValuesAsString("type"))
                    .containsSubsequence("call.started", "call.started", "call.completed", "call.completed");
        }
        assertThat(server.effects()).hasSize(2);
    }

    @Test
    void theMasterKeyIsRotatedAsTheManualSays() throws Exception {
        String keyset = file("master.keyset");
        TestDatabase database = TestDatabase.create();
        JarNode jar = JarNode.on(database).patient();
        succeed(jar, "keyset", "create", keyset);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(keyset))))
                .isEqualTo("rw-------");
        assertThat(fail(jar, "keyset", "create", keyset)).contains("exists");

        TestTenant tenant;
        TestResponse paused;
        String before;
        try (TestNode node = TestNode.start(database, "holdpoint.keyset-file=" + keyset)) {
            tenant = node.newTenant();
            paused = Agent.of(tenant, server).pause("ada");
            succeed(jar, "backup", file("earlier.zip"));
            String old = node.actuator().get("/keyset").text("/primary");
            String added = succeed(jar, "keyset", "add", keyset);
            succeed(jar, "keyset", "promote", keyset, added);
            assertThat(fail(jar, "keyset", "retire", keyset, old)).contains("did not say");

            jar.with("MANAGEMENT_SERVER_PORT", String.valueOf(URI.create(node.managementUrl()).getPort()));
            assertThat(fail(jar, "keyset", "retire", keyset, old)).contains("still wraps");
            node.actuator().post("/keyset").expect(200);
            before = keyset + ".before-" + old;
            assertThat(succeed(jar, "keyset", "retire", keyset, old)).contains(before);

            assertThat(succeed(jar, "keyset", "list", keyset)).isEqualTo(added + " primary");
        }

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(before))))
                .isEqualTo("rw-------");
        TestDatabase restored = TestDatabase.create();
        succeed(JarNode.on(restored).patient(), "restore", file("earlier.zip"));
        try (TestNode node = TestNode.start(restored, "holdpoint.keyset-file=" + before)) {
            new Agent(tenant.on(node)).finish(paused);
        }
    }

    private String file(String name) {
        return files.resolve(name).toString();
    }

    private static String succeed(JarNode jar, String... command) {
        return oneLine(jar.run(command), 0);
    }

    private static String fail(JarNode jar, String... command) {
        return oneLine(jar.run(command), 1);
    }

    private static String oneLine(JarNode.Exit exit, int status) {
        assertThat(exit.status()).as(exit.output()).isEqualTo(status);
        assertThat(exit.output()).hasLineCount(1);
        return exit.output().strip();
    }
}
