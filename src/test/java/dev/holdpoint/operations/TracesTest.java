package dev.holdpoint.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.sun.net.httpserver.HttpServer;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import dev.holdpoint.testing.servers.ScriptedServer;
import io.opentelemetry.api.OpenTelemetry;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TracesTest {

    private static final String AGENTS_TRACE = "a1".repeat(16);
    private static final String BROWSERS_TRACE = "b2".repeat(16);

    private record Span(String name, String traceId, List<String> linkedTraces) {}

    private final List<ByteString> exports = new CopyOnWriteArrayList<>();

    @Test
    void theStepsAfterAPauseJoinTheCallersTrace() throws Exception {
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            try (exchange) {
                exports.add(ByteString.readFrom(exchange.getRequestBody()));
                exchange.sendResponseHeaders(200, -1);
            }
        });
        collector.start();
        try (ScriptedServer server = ScriptedServer.modern();
                TestNode node = TestNode.start(
                        "management.opentelemetry.otlp.endpoint=http://127.0.0.1:" + collector.getAddress().getPort(),
                        "management.opentelemetry.tracing.export.schedule-delay=100ms")) {
            TestTenant tenant = Agent.of(node.newTenant(), server).tenant();

            TestResponse call = tenant.agent().header("traceparent", parent(AGENTS_TRACE))
                    .post("/calls", Agent.call("confirm", "marker-subject")).expect(202);
            tenant.mcp().header("traceparent", parent(BROWSERS_TRACE))
                    .post("/input-requests/" + call.text("/inputRequest/id"), Agent.YES).expect(200);

            await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> assertThat(spans())
                    .filteredOn(span -> span.traceId().equals(AGENTS_TRACE)).extracting(Span::name)
                    .contains("http post /v1/instances/{instance}/mcp/calls", "call.started", "input_request.created",
                            "input_request.accepted", "call.completed"));
            assertThat(spans()).contains(new Span("input_request.accepted", AGENTS_TRACE, List.of(BROWSERS_TRACE)));
            assertThat(exports).noneMatch(export -> export.toStringUtf8().contains("marker"));
        } finally {
            collector.stop(0);
        }
    }

    @Test
    void withoutACollectorThereIsNoTracing() {
        assertThat(TestNode.shared().context().getBeanNamesForType(OpenTelemetry.class)).isEmpty();
    }

    /** The numbers are those of the fields in OTLP's trace.proto. */
    private List<Span> spans() {
        return exports.stream().flatMap(request -> field(request, 1)).flatMap(resource -> field(resource, 2))
                .flatMap(scope -> field(scope, 2))
                .map(span -> new Span(field(span, 5).findFirst().orElseThrow().toStringUtf8(),
                        traceId(span), field(span, 13).map(TracesTest::traceId).toList()))
                .toList();
    }

    private static String traceId(ByteString spanOrLink) {
        return HexFormat.of().formatHex(field(spanOrLink, 1).findFirst().orElseThrow().toByteArray());
    }

    private static Stream<ByteString> field(ByteString message, int number) {
        try {
            return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList().stream();
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(e);
        }
    }

    private static String parent(String traceId) {
        return "00-" + traceId + "-00f067aa0ba902b7-01";
    }
}
