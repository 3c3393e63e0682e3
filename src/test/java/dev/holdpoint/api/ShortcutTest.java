package dev.holdpoint.api;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import dev.holdpoint.testing.TestTenant;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.observation.ServerRequestObservationContext;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Each request is sent twice: as it is, and with a content type that leaves it to Spring. */
class ShortcutTest {

    private static final String CALL = "{\"endpoint\":\"none\",\"tool\":\"echo\"}";
    private static final String CALLS = "/v1/instances/%s/mcp/calls";
    private static final String REQUESTS = "/v1/instances/%s/mcp/input-requests/";
    private static final String RESPONSES = "/v1/instances/%s/responses";
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

    static final List<String> ROUTES = List.of(CALLS, REQUESTS + UUID.randomUUID(), RESPONSES, "/mcp/%s",
            "/mcp/%s/shop");

    private record Served(boolean bySpring, Optional<String> routeInMetrics) {}

    private static final Map<String, Served> SERVED = new ConcurrentHashMap<>();

    private final TestNode node = TestNode.shared();
    private final TestTenant tenant = node.newTenant();

    @BeforeAll
    static void observe() {
        TestNode.shared().bean(ObservationRegistry.class).observationConfig()
                .observationHandler(new ObservationHandler<ServerRequestObservationContext>() {
                    @Override
                    public boolean supportsContext(Observation.Context context) {
                        return context instanceof ServerRequestObservationContext http
                                && http.getCarrier().getHeader("Probe") != null;
                    }

                    @Override
                    public void onStop(ServerRequestObservationContext http) {
                        SERVED.put(http.getCarrier().getHeader("Probe"), new Served(
                                http.getCarrier().getAttribute(HandlerMapping.BEST_MATCHING_HANDLER_ATTRIBUTE) != null,
                                Optional.ofNullable(http.getPathPattern())));
                    }
                });
    }

    @ParameterizedTest
    @FieldSource("ROUTES")
    void anOrdinaryRequestTakesItAndIsCountedUnderItsRoute(String route) {
        Served direct = served(tenant.api(), route);
        Served bySpring = served(roundabout(tenant.api()), route);

        assertThat(direct.bySpring()).isFalse();
        assertThat(bySpring.bySpring()).isTrue();
        assertThat(direct.routeInMetrics()).isPresent().isEqualTo(bySpring.routeInMetrics());
    }

    @ParameterizedTest
    @FieldSource("ROUTES")
    void nobodyIsLetInWhoWouldOtherwiseBeRefused(String route) {
        assertThat(alike(node.client(), route, CALL)).isEqualTo(401);
        assertThat(alike(node.client().bearer(node.operatorKey()), route, CALL)).isEqualTo(403);
        assertThat(alike(tenant.api().header("Origin", "https://other.example"), route, CALL)).isEqualTo(403);
        assertThat(alike(tenant.api(), route.replace("%s", "other"), CALL)).isEqualTo(404);
        for (String disguised : List.of(route + ";x", "/x/.." + route, "/" + route, "/." + route)) {
            assertThat(alike(tenant.api(), disguised, CALL)).as(disguised).isEqualTo(400);
        }
    }

    @ParameterizedTest
    @FieldSource("ROUTES")
    void bodiesAreReadAlike(String route) {
        Stream.of(CALL, PING, "null", " ", "[]", "7", "{", "{} {}", "{\"a\":1,\"a\":2}", "{\"nmae\":1}", "{\"tool\":1}",
                "{\"action\":\"maybe\"}", "{\"action\":\"accept\"}", "\uFEFF" + CALL, "[".repeat(300),
                "{\"arguments\":1e99999999999}", " ".repeat(100_000) + CALL, " ".repeat(8 << 20) + CALL)
                .forEach(body -> alike(tenant.api(), route, body.getBytes(UTF_8)));
        alike(tenant.api(), route, CALL.getBytes(UTF_16));
        alike(tenant.api(), route, new byte[]{'"', (byte) 0xff, '"'});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wait=5        | 404
            wait=         | 404
            wait          | 404
            wait=%%205    | 404
            wait=5&wait=x | 404
            wait=x&wait=5 | 400
            wait=&wait=5  | 400
            wait=%%20     | 400
            wait=61       | 400
            wait=1.5      | 400
            wait=%%ff     | 400
            """)
    void queriesAreReadAlike(String query, int status) {
        assertThat(alike(tenant.api(), CALLS + "?" + query, CALL)).isEqualTo(status);
        alike(tenant.api(), "/mcp/%s?" + query.replace("wait", "continuations"), PING);
    }

    @Test
    void pathsAndHeadersAreReadAlike() {
        assertThat(alike(tenant.api(), REQUESTS + "not-an-id", CALL)).isEqualTo(404);
        assertThat(alike(tenant.api(), CALLS + "/", CALL)).isEqualTo(404);
        assertThat(alike(tenant.api(), "/mcp/%s/No_Name", PING)).isEqualTo(400);
        assertThat(alike(tenant.api().header("Idempotency-Key", "k".repeat(5000)), CALLS, CALL)).isEqualTo(400);
        alike(tenant.api().header("Idempotency-Key", ""), CALLS, CALL);
        for (String wait : List.of("", "5", "61", "soon")) {
            alike(tenant.api().header("Holdpoint-Wait", wait), RESPONSES, "{\"model\":\"m\",\"input\":\"Hello\"}");
        }
    }

    @Test
    void itHidesNoOtherRoute() {
        var frequent = node.bean(FrequentRoutes.class).all();
        var others = node.context().getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods().entrySet().stream()
                .filter(route -> route.getKey().getMethodsCondition().getMethods().contains(RequestMethod.POST))
                .filter(route -> !route.getValue().hasMethodAnnotation(Frequent.class))
                .flatMap(route -> route.getKey().getPatternValues().stream());

        assertThat(others).isNotEmpty().noneMatch(
                path -> frequent.stream().anyMatch(route -> route.pattern().matches(PathContainer.parsePath(path))));
    }

    private int alike(TestClient client, String route, Object body) {
        String path = route.formatted(tenant.instance());
        TestResponse direct = client.post(path, body);
        TestResponse bySpring = roundabout(client).post(path, body);

        assertThat(direct.body()).as(path).isEqualTo(bySpring.body());
        assertThat(direct.status()).as(path).isEqualTo(bySpring.status()).isLessThan(500);
        assertThat(headers(direct)).as(path).isEqualTo(headers(bySpring));
        return direct.status();
    }

    private Served served(TestClient client, String route) {
        String probe = UUID.randomUUID().toString();
        client.header("Probe", probe).post(route.formatted(tenant.instance()), "{}");
        await().until(() -> SERVED.containsKey(probe));
        return SERVED.get(probe);
    }

    private static TestClient roundabout(TestClient client) {
        return client.header("Content-Type", "application/json;profile=unusual");
    }

    private static Map<String, List<String>> headers(TestResponse response) {
        return HttpHeaders.of(response.headers().map(), (name, _) -> !name.equalsIgnoreCase("Date")).map();
    }
}
