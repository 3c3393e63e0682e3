package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.egress.Egress;
import dev.holdpoint.egress.EgressSettings;
import dev.holdpoint.protocol.Json;
import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.TestClock;
import dev.holdpoint.testing.servers.Received;
import dev.holdpoint.testing.servers.ScriptedServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the connector's tests share: two nodes' connectors, a scripted server, and a target that a test may vary. */
abstract class Bench {

    static final String TRACE = "0af7651916cd43dd8448eb211c80319c";
    static final Reply YES = new Reply(true, Json.object().put("reason", "ok"));
    static final Reply NO = new Reply(false, null);

    private static final Egress EGRESS = new Egress(
            new EgressSettings(List.of("127.0.0.1/32"), DataSize.ofMegabytes(4), Duration.ofSeconds(30)));

    final TestClock clock = new TestClock();
    final List<ServerNotified> announced = new CopyOnWriteArrayList<>();
    final Connector connector = connector(100, Duration.ofMinutes(5));
    final Connector otherNode = connector(100, Duration.ofMinutes(5));

    ScriptedServer server;
    String url;
    Revision pin;
    String subject = "ada";
    Set<String> enabled = Set.of();
    Map<String, String> headers = Map.of();
    Duration timeout = Duration.ofSeconds(60);
    ObjectNode params = Json.object().set("arguments", Json.object().put("amount", 40));
    JsonNode definition;

    private final UUID endpoint = UUID.randomUUID();
    private final List<Running> started = new ArrayList<>();

    static void eventually(BooleanSupplier condition) {
        await().atMost(Duration.ofSeconds(30)).pollInSameThread().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5)).until(condition::getAsBoolean);
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }

    @AfterEach
    void stop() {
        started.forEach(running -> running.exchange.abort());
        connector.close();
        otherNode.close();
        if (server != null) {
            server.close();
        }
    }

    final Connector connector(int idleSessions, Duration idleTime) {
        return new Connector(EGRESS, new ConnectorSettings(idleSessions, idleTime, Duration.ofMillis(50), headWait()),
                clock, event -> announced.add((ServerNotified) event));
    }

    /** Long, so that no call overtakes its standing stream on a busy machine. */
    Duration headWait() {
        return Duration.ofSeconds(20);
    }

    Target target() {
        return new Target(endpoint, URI.create(url == null ? server.url() : url), pin, enabled, timeout, headers, null,
                subject, null, Target.Renewal.NONE);
    }

    Invocation invocation() {
        return new Invocation("tools/call", params, definition, TRACE, Duration.ofMinutes(30));
    }

    Running call(String tool) {
        params = params.deepCopy().put("name", tool);
        return run(connector.call(target(), invocation()));
    }

    /** Answers on the other node, as every answer may be. */
    Running answer(Outcome.Asked asked, Reply reply, boolean holderAlive) {
        Map<String, Reply> replies = asked.asks().stream().collect(Collectors.toMap(Ask::key, _ -> reply));
        return run(otherNode.answer(target(), invocation(), stored(asked.continuation()), replies, holderAlive));
    }

    /** Answers the call's next ask, and returns the exchange that will bring what follows. */
    Running answerNext(Running call, Reply reply) {
        Outcome.Asked asked = call.asked();
        if (!asked.held()) {
            return answer(asked, reply, false);
        }
        call.exchange.answered();
        assertThat(answer(asked, reply, true).ended().sent).hasValue(1);
        return call;
    }

    Running resume(Continuation continuation) {
        return run(otherNode.resume(target(), invocation(), stored(continuation)));
    }

    Running run(Exchange exchange) {
        Running running = new Running(exchange);
        started.add(running);
        return running;
    }

    List<String> methods() {
        return server.received().stream().map(Received::method).toList();
    }

    private static Continuation stored(Continuation continuation) {
        return Json.MAPPER.readValue(Json.bytes(continuation), Continuation.class);
    }
}
