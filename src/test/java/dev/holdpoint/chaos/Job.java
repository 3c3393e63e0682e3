package dev.holdpoint.chaos;

import static dev.holdpoint.chaos.Pauses.pause;

import dev.holdpoint.testing.TestClient;
import dev.holdpoint.testing.TestResponse;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One call, as an agent and a person drive it to its end. Both try again whenever they get no clear response. */
final class Job {

    enum Person {
        ACCEPTS, ACCEPTS_THRICE_AT_ONCE, ACCEPTS_AS_THE_AGENT_CANCELS, ACCEPTS_AT_THE_DEADLINE, DECLINES, CANCELS,
        IGNORES
    }

    /** An accept that was sent, and the status and code that it got: 502 if it got none. */
    record Accept(String token, String requestId, int status, String code) {}

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Set<String> OPEN = Set.of("working", "input_required");
    private static final int SHORT_DEADLINE_SECONDS = 1;

    final String name;
    final Kind kind;
    final Person person;
    final Queue<Accept> accepts = new ConcurrentLinkedQueue<>();
    final Queue<String> surprises = new ConcurrentLinkedQueue<>();

    private final Random random;
    private final TestClient mcp;
    private final CountingServer server;
    private final AtomicInteger tokens = new AtomicInteger();
    private final long deadline = System.nanoTime() + PATIENCE.toNanos();
    private volatile boolean confirmsRerun;
    private JsonNode call = MissingNode.getInstance();

    Job(String name, long seed, TestClient mcp, CountingServer server) {
        this.name = name;
        this.random = new Random(seed);
        this.mcp = mcp;
        this.server = server;
        this.kind = anyOf(Kind.values());
        this.person = random.nextBoolean() ? Person.ACCEPTS : anyOf(Person.values());
    }

    /** The call as it was last seen. */
    JsonNode call() {
        return call;
    }

    boolean hasEnded() {
        return !call.isMissingNode() && !OPEN.contains(call.path("status").asString());
    }

    void run() {
        boolean hurried = person == Person.IGNORES || person == Person.ACCEPTS_AT_THE_DEADLINE;
        var body = Map.of("endpoint", kind.endpoint(), "tool", kind.tool(), "reference", name, "arguments",
                Map.of("job", name, "millis", random.nextInt(200)), "inputTimeoutSeconds",
                hurried ? SHORT_DEADLINE_SECONDS : 1800);
        while (!hasEnded() && System.nanoTime() - deadline < 0) {
            if (call.isMissingNode()) {
                see(() -> mcp.header("Idempotency-Key", name).post("/calls?wait=2", body));
            } else if (call.has("inputRequest") && person != Person.IGNORES) {
                respond(call.at("/inputRequest/id").asString());
                see(() -> mcp.get(callPath()));
            } else {
                see(() -> mcp.get(callPath() + "?wait=2&after=" + call.path("version")));
            }
        }
    }

    private void respond(String requestId) {
        pause(person == Person.ACCEPTS_AT_THE_DEADLINE ? random.nextInt(850, 1000) : random.nextInt(800));
        Runnable accept = () -> accept(requestId);
        int lead = random.nextInt(-15, 15);
        switch (person) {
            case ACCEPTS_THRICE_AT_ONCE -> together(accept, accept, accept);
            case ACCEPTS_AS_THE_AGENT_CANCELS -> together(after(lead, accept),
                    after(-lead, () -> send(() -> mcp.post(callPath() + "/cancel"), 200, 202)));
            case DECLINES -> answer(requestId, Map.of("action", "decline"));
            case CANCELS -> answer(requestId, Map.of("action", "cancel"));
            default -> accept.run();
        }
    }

    private void accept(String requestId) {
        String token = name + "/" + tokens.incrementAndGet();
        var body = new HashMap<String, Object>(Map.of("action", "accept", "rerun", confirmsRerun));
        if (kind == Kind.LINK) {
            server.visitLink(name);
        } else if (kind != Kind.APPROVAL) {
            body.put("values", Map.of("token", token));
        }
        Optional<TestResponse> response = answer(requestId, body);
        String code = response.map(given -> given.at("/code").asString("")).orElse("");
        accepts.add(new Accept(token, requestId, response.map(TestResponse::status).orElse(502), code));
        if (code.equals("rerun_confirmation_required")) {
            confirmsRerun = true;
        }
    }

    private Optional<TestResponse> answer(String requestId, Map<String, ?> body) {
        return send(() -> mcp.post("/input-requests/" + requestId + "?wait=2", body), 200, 409, 410);
    }

    private void see(Supplier<TestResponse> request) {
        send(request, 200, 202).filter(response -> response.status() < 300).map(TestResponse::json).ifPresent(seen -> {
            if (seen.path("version").asInt() < call.path("version").asInt(0)) {
                surprises.add("went back from " + call + " to " + seen);
            }
            call = seen;
        });
    }

    private Optional<TestResponse> send(Supplier<TestResponse> request, Integer... expected) {
        try {
            TestResponse response = request.get();
            if (List.of(expected).contains(response.status())) {
                return Optional.of(response);
            }
            if (response.status() != 502 && response.status() != 503) {
                surprises.add("got " + response.status() + " " + response.body());
            }
            pause(200);
            return Optional.of(response);
        } catch (UncheckedIOException _) {
            return Optional.empty();
        }
    }

    private <T> T anyOf(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String callPath() {
        return "/calls/" + call.path("id").asString();
    }

    private static Runnable after(int millis, Runnable action) {
        return () -> {
            pause(Math.max(0, millis));
            action.run();
        };
    }

    private static void together(Runnable... actions) {
        Stream.of(actions).map(action -> CompletableFuture.runAsync(action, Thread::startVirtualThread)).toList()
                .forEach(CompletableFuture::join);
    }
}
