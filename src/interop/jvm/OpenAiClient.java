import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.errors.BadRequestException;
import com.openai.errors.NotFoundException;
import com.openai.helpers.ResponseAccumulator;
import com.openai.models.responses.Response;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseInputItem;
import com.openai.models.responses.ResponseOutputItem.McpApprovalRequest;
import com.openai.models.responses.Tool;
import com.openai.models.responses.Tool.Mcp.RequireApproval.McpToolApprovalSetting;

// Drives the Responses door with OpenAI's SDK for Java, which checks each response and event against its types.
// OpenAiSdksIT starts it, and counts what the server did.

final OpenAIClient client = OpenAIOkHttpClient.builder().fromEnv().responseValidation(true).build();
final OpenAIClient elsewhere = client.withOptions(options -> options.baseUrl(System.getenv("OTHER_BASE_URL")));
boolean streaming;

void main() {
    for (boolean stream : List.of(false, true)) {
        streaming = stream;
        sixTurns(McpToolApprovalSetting.ALWAYS);
        sixTurns(McpToolApprovalSetting.NEVER);
        oneApprovedAndOneRefused();
    }
    client.close();
}

void sixTurns(McpToolApprovalSetting approval) {
    Response response = null;
    for (int turn = 1; turn <= 6; turn++) {
        response = create(client, ask(approval, response).input("call shop__order {\"turn\":" + turn + "}"));
        if (approval.equals(McpToolApprovalSetting.ALWAYS)) {
            var decision = decide(approvalRequests(response).getFirst().id(), true);
            response = create(elsewhere, ask(approval, response).inputOfResponse(List.of(decision)));
        }
        var call = response.output().stream().flatMap(item -> item.mcpCall().stream()).findFirst().orElseThrow();
        expect(call.output().orElseThrow(), "ordered " + turn);
        expect(text(response), "Heard: ordered " + turn);
    }
}

void oneApprovedAndOneRefused() {
    var always = McpToolApprovalSetting.ALWAYS;
    Response paused = create(client, ask(always, null).input("call shop__order {\"turn\":7}\ncall shop__wipe {}"));
    List<McpApprovalRequest> requests = approvalRequests(paused);
    Response done = create(elsewhere, ask(always, paused)
            .inputOfResponse(List.of(decide(requests.get(0).id(), true), decide(requests.get(1).id(), false))));
    expect(text(done), "Heard: ordered 7 \\| The user declined.*");

    expect(text(client.responses().retrieve(done.id())), Pattern.quote(text(done)));
    client.responses().delete(done.id());
    refused(NotFoundException.class, () -> client.responses().retrieve(done.id()));
    var nobodysApproval = ask(always, paused).inputOfResponse(List.of(decide("", true)));
    expect(refused(BadRequestException.class, () -> create(client, nobodysApproval)).param().orElseThrow(), "input");
}

Response create(OpenAIClient through, ResponseCreateParams.Builder request) {
    if (!streaming) {
        return through.responses().create(request.build());
    }
    var accumulator = ResponseAccumulator.create();
    try (var events = through.responses().createStreaming(request.build())) {
        events.stream().forEach(accumulator::accumulate);
    }
    return accumulator.response();
}

ResponseCreateParams.Builder ask(McpToolApprovalSetting approval, Response previous) {
    return ResponseCreateParams.builder().model("scripted")
            .previousResponseId(Optional.ofNullable(previous).map(Response::id))
            .addTool(Tool.Mcp.builder().serverLabel("shop").serverUrl(System.getenv("SERVER_URL"))
                    .requireApproval(approval).build());
}

ResponseInputItem decide(String requestId, boolean approve) {
    return ResponseInputItem.ofMcpApprovalResponse(
            ResponseInputItem.McpApprovalResponse.builder().approvalRequestId(requestId).approve(approve).build());
}

List<McpApprovalRequest> approvalRequests(Response response) {
    return response.output().stream().flatMap(item -> item.mcpApprovalRequest().stream()).toList();
}

String text(Response response) {
    return response.output().getLast().asMessage().content().getFirst().asOutputText().text();
}

void expect(String actual, String pattern) {
    if (!actual.matches(pattern)) {
        throw new AssertionError("Expected " + pattern + ", but got " + actual);
    }
}

<E extends RuntimeException> E refused(Class<E> expected, Runnable request) {
    try {
        request.run();
    } catch (RuntimeException failure) {
        return expected.cast(failure);
    }
    throw new AssertionError("Expected " + expected.getSimpleName());
}
