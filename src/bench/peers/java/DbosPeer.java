import com.zaxxer.hikari.HikariDataSource;
import dev.dbos.transact.DBOS;
import dev.dbos.transact.StartWorkflowOptions;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Workflow;
import dev.dbos.transact.workflow.WorkflowHandle;
import dev.holdpoint.bench.HttpConnection;
import dev.holdpoint.bench.HttpMessage;
import dev.holdpoint.bench.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * DBOS for Java behind the two requests of the benchmark. A call is a workflow, each request to the tool server is a
 * step, and an answer is a message. Callers are told in memory once a step or workflow is stored, so nothing polls.
 */
public final class DbosPeer {

    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(30);
    private static final int TOOL_SERVER = URI.create(System.getenv("TOOL_SERVER")).getPort();
    private static final Queue<HttpConnection> IDLE = new ConcurrentLinkedQueue<>();
    private static final Map<String, CompletableFuture<JsonNode>> QUESTIONS = new ConcurrentHashMap<>();
    private static final Map<String, WorkflowHandle<String, IOException>> PAUSED = new ConcurrentHashMap<>();

    public interface Calls {
        String call(String tool, String arguments) throws IOException;
    }

    public record Workflows(DBOS dbos) implements Calls {

        @Workflow
        @Override
        public String call(String tool, String arguments) throws IOException {
            String first = dbos.runStep(() -> callTool(tool, arguments, ""), "call");
            JsonNode result = JsonMapper.shared().readTree(first);
            if (!result.has("inputRequests")) {
                return first;
            }
            QUESTIONS.remove(DBOS.workflowId()).complete(result.at("/inputRequests/confirm/params"));
            String values = dbos.<String>recv("answer", ANSWER_TIMEOUT).orElseThrow();
            return dbos.runStep(() -> callTool(tool, arguments, ",\"requestState\":" + result.get("requestState")
                    + ",\"inputResponses\":{\"confirm\":{\"action\":\"accept\",\"content\":" + values + "}}"),
                    "resume");
        }
    }

    public static void main(String[] arguments) throws IOException {
        URI database = URI.create(System.getenv("DATABASE_URL"));
        var pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:postgresql://" + database.getHost() + ":" + database.getPort() + database.getPath());
        pool.setUsername("postgres");
        pool.setMaximumPoolSize(20);
        var dbos = new DBOS(DBOSConfig.defaults("bench").withDataSource(pool));
        Calls calls = dbos.registerProxy(Calls.class, new Workflows(dbos));
        dbos.launch();
        HttpServer.serve(Integer.parseInt(System.getenv("PORT")), (request, client) -> {
            switch (request.path()) {
                case "/health" -> client.respond(200, "", "{}");
                case "/calls" -> start(dbos, calls, request.json(), client);
                default -> answer(dbos, request, client);
            }
        });
    }

    private static void start(DBOS dbos, Calls calls, JsonNode call, HttpConnection client) throws IOException {
        String tool = call.get("tool").asString();
        String arguments = call.get("arguments").toString();
        if (tool.equals("echo")) {
            client.respond(200, "", completed(calls.call(tool, arguments)));
            return;
        }
        String id = UUID.randomUUID().toString();
        var question = new CompletableFuture<JsonNode>();
        QUESTIONS.put(id, question);
        PAUSED.put(id, dbos.startWorkflow(() -> calls.call(tool, arguments), new StartWorkflowOptions(id)));
        client.respond(202, "", "{\"inputRequest\":{\"id\":\"" + id + "\",\"questions\":[" + question.join() + "]}}");
    }

    private static void answer(DBOS dbos, HttpMessage request, HttpConnection client) throws IOException {
        String id = request.path().substring("/input-requests/".length());
        dbos.send(id, request.json().get("values").toString(), "answer");
        client.respond(200, "", "{\"call\":" + completed(PAUSED.remove(id).getResult()) + "}");
    }

    private static String completed(String result) {
        return "{\"status\":\"completed\",\"result\":" + result + "}";
    }

    private static String callTool(String tool, String arguments, String moreParams) throws IOException {
        HttpConnection idle = IDLE.poll();
        HttpConnection server = idle == null ? HttpConnection.to(TOOL_SERVER) : idle;
        JsonNode response = server.post("/mcp", "MCP-Protocol-Version: 2026-07-28\r\n",
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"" + tool
                        + "\",\"arguments\":" + arguments + moreParams + "}}")
                .expect(200).json();
        IDLE.add(server);
        return response.get("result").toString();
    }
}
