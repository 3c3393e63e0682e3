package dev.holdpoint.bench;

import dev.holdpoint.bench.Operation.Turn;
import dev.holdpoint.testing.TestTenant;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Operations on Holdpoint's REST API. The durable peers take the same calls and answers. */
record RestDoor(String base, String authorization, String endpoint) {

    static final RestDoor OF_PEER = new RestDoor("", "", Deployment.MODERN);

    /** A paused call. */
    record Pause(String requestId, String text, int fields) {}

    static RestDoor of(TestTenant tenant) {
        return new RestDoor(tenant.instancePath() + "/mcp", Deployment.authorization(tenant), Deployment.MODERN);
    }

    RestDoor to(String other) {
        return new RestDoor(base, authorization, other);
    }

    Operation plain() {
        return plain(0);
    }

    /** With that many more bytes in the argument, and so in the result. */
    Operation plain(int bytes) {
        String padding = "x".repeat(bytes);
        return turn -> {
            String text = turn.text() + padding;
            requireResult(start(turn, "echo", "{\"text\":\"" + text + "\"}").expect(200).json(), text);
        };
    }

    Operation cycle() {
        return cycle(1);
    }

    Operation cycle(int fields) {
        return turn -> answer(turn.http(), pause(turn, fields));
    }

    Pause pause(Turn turn, int fields) throws IOException {
        JsonNode call = start(turn, "confirm", "{\"text\":\"" + turn.text() + "\",\"fields\":" + fields + "}")
                .expect(202).json();
        Checks.text(call, "/inputRequest/questions/0/message", Forms.messageFor(turn.text()));
        return new Pause(call.at("/inputRequest/id").asString(), turn.text(), fields);
    }

    void answer(HttpConnection http, Pause pause) throws IOException {
        JsonNode answered = http.post(base + "/input-requests/" + pause.requestId(), authorization,
                "{\"action\":\"accept\",\"values\":" + Forms.filledIn(pause.fields()) + "}").expect(200).json();
        requireResult(answered.path("call"), Forms.resultFor(pause.text(), pause.fields()));
    }

    /** Each caller polls its own inbox with the tag that it saw first. */
    Operation unchangedPoll() {
        Map<String, String> tags = new ConcurrentHashMap<>();
        return turn -> {
            if (!tags.containsKey(turn.subject())) {
                tags.put(turn.subject(), inboxTag(turn.http(), turn.subject()));
            }
            sendPoll(turn.http(), turn.subject(), tags.get(turn.subject()), 0);
            turn.http().read().expect(304);
        };
    }

    String inboxTag(HttpConnection http, String subject) throws IOException {
        return http.get(base + "/input-requests?subject=" + subject, authorization).expect(200).headers().get("etag");
    }

    void sendPoll(HttpConnection http, String subject, String tag, int wait) throws IOException {
        http.sendGet(base + "/input-requests?subject=" + subject + "&wait=" + wait,
                authorization + "If-None-Match: " + tag + "\r\n");
    }

    void openFeed(HttpConnection http, String filter) throws IOException {
        http.sendGet(base + "/events?after=now&" + filter, authorization + "Accept: text/event-stream\r\n");
        new HttpMessage(http.line(), Map.of(), new byte[0]).expect(200);
    }

    /** Reads a list that must have that many items under that name. */
    Operation list(String path, String name, int size) {
        return turn -> Checks.count(name, size, get(turn.http(), path).path(name).size());
    }

    JsonNode get(HttpConnection http, String path) throws IOException {
        return http.get(base + path, authorization).expect(200).json();
    }

    private HttpMessage start(Turn turn, String tool, String arguments) throws IOException {
        // A day's timeout, so that no call that a scenario leaves paused expires during a later one.
        return turn.http().post(base + "/calls", authorization, "{\"endpoint\":\"" + endpoint + "\",\"tool\":\"" + tool
                + "\",\"subject\":\"" + turn.subject() + "\",\"inputTimeoutSeconds\":86400,\"arguments\":" + arguments
                + "}");
    }

    private static void requireResult(JsonNode call, String text) {
        Checks.text(call, "/status", "completed");
        Checks.text(call, "/result/content/0/text", text);
    }
}
