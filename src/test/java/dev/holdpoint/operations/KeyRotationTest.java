package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.vault.KeysetFile;
import dev.holdpoint.vault.KeysetRefused;
import dev.holdpoint.vault.KeysetStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class KeyRotationTest {

    private static final int CALLERS = 4;
    private static final int CYCLES = 5;

    @AutoClose
    private final ScriptedServer server = ScriptedServer.modern();
    @AutoClose
    private final TestNode first = TestNode.start();
    private final KeysetFile file = new KeysetFile(first.database().keysetFile());
    private final Path secondsCopy = file.path().resolveSibling("second.keyset");
    @AutoClose
    private TestNode second;
    private TestTenant tenant;
    private int cycles;

    @Test
    void bothKindsOfKeyRotateUnderLoadWithNoFailedRequest() throws Exception {
        distribute();
        second = first.startPeer("holdpoint.keyset-file=" + secondsCopy);
        tenant = first.newTenant();
        TestResponse pausedBefore = Agent.of(tenant, server).pause("ada");
        long old = file.primaryId();

        underLoad(this::rotateDataKey);
        underLoad(file::add);
        underLoad(this::distribute);
        underLoad(() -> file.promote(file.keyIds().getLast()));
        assertRetireIsRefused(old, "Give this file to every node");
        underLoad(this::rotateDataKey);
        underLoad(this::distribute);
        assertRetireIsRefused(old, "still wraps");
        assertRetireIsRefused(file.primaryId(), "is the primary key");
        underLoad(() -> second.actuator().post("/keyset").expect(200));
        underLoad(() -> file.retire(old, statuses()));
        underLoad(this::distribute);
        underLoad(this::rotateDataKey);

        first.restart();
        assertThat(statuses()).allSatisfy(status -> assertThat(status.keys()).doesNotContain(old).hasSize(1));
        new Agent(tenant).finish(pausedBefore);
        assertThat(server.effects()).hasSize(cycles + 1);

        // A file that goes bad under a running node does not take its keys away.
        Files.writeString(file.path(), "half written");
        new Agent(tenant).finish(new Agent(tenant).pause("ada"));
        first.newTenant();
    }

    /** Each call pauses on one node and is answered on the other. The step is taken once every caller has begun. */
    private void underLoad(Runnable step) {
        List<CompletableFuture<Void>> begun = IntStream.range(0, CALLERS).mapToObj(_ -> new CompletableFuture<Void>())
                .toList();
        var callers = IntStream.range(0, CALLERS).mapToObj(caller -> CompletableFuture.runAsync(() -> {
            begun.get(caller).complete(null);
            Agent starter = new Agent(tenant.on(caller % 2 == 0 ? first : second));
            Agent answerer = new Agent(tenant.on(caller % 2 == 0 ? second : first));
            IntStream.range(0, CYCLES).forEach(_ -> answerer.finish(starter.pause("ada")));
        }, Thread::startVirtualThread)).toList();
        begun.forEach(CompletableFuture::join);
        step.run();
        callers.forEach(CompletableFuture::join);
        cycles += CALLERS * CYCLES;
    }

    private void rotateDataKey() {
        first.actuator().post("/keyset/" + tenant.id()).expect(204);
    }

    private void distribute() {
        try {
            Files.copy(file.path(), secondsCopy, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertRetireIsRefused(long id, String reason) {
        assertThatExceptionOfType(KeysetRefused.class).isThrownBy(() -> file.retire(id, statuses()))
                .withMessageContaining(reason);
    }

    private List<KeysetStatus> statuses() {
        return Stream.of(first, second).map(node -> node.actuator().get("/keyset").expect(200).body())
                .map(body -> TestClient.JSON.readValue(body, KeysetStatus.class)).toList();
    }
}
