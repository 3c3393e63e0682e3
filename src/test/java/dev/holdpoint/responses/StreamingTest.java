package dev.holdpoint.responses;

import static dev.holdpoint.responses.Door.after;
import static dev.holdpoint.responses.Door.ask;
import static dev.holdpoint.responses.Door.error;
import static dev.holdpoint.responses.Door.id;
import static dev.holdpoint.responses.Door.json;
import static dev.holdpoint.responses.Door.only;
import static dev.holdpoint.responses.Door.said;
import static dev.holdpoint.testing.servers.ScriptedModel.call;
import static dev.holdpoint.testing.servers.ScriptedModel.say;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.holdpoint.testing.servers.ModelReply;
import dev.holdpoint.testing.servers.ScriptedModel;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StreamingTest {

    private static final String MESSAGE_BEGINS = """
            {"type":"response.output_item.added","item":{"type":"message","id":"m","role":"assistant","content":[]}}""";
    private static final String WORD = "{\"type\":\"response.output_text.delta\",\"item_id\":\"m\",\"delta\":\"Hi\"}";

    @AutoClose
    private final Door door = new Door();

    @Test
    void allRoundsAreOneStream() {
        door.model.then((_, reply) -> reply.output(say("Wait."), call("shop__act", "{}")));

        List<JsonNode> events = door.stream(ask("never", "call shop__act {}"));

        String message = "output_item.added content_part.added( output_text.delta)+ output_text.done content_part.done output_item.done";
        assertThat(names(events)).matches(String.join(" ", "created in_progress",
                "output_item.added mcp_list_tools.in_progress mcp_list_tools.completed output_item.done", message,
                "output_item.added mcp_call_arguments.delta mcp_call_arguments.done mcp_call.in_progress",
                "mcp_call.completed output_item.done", message, "completed"));
        JsonNode response = events.getLast().path("response");
        for (int i = 0; i < events.size(); i++) {
            JsonNode event = events.get(i);
            assertThat(event.path("sequence_number").asInt()).isEqualTo(i);
            if (event.has("item_id")) {
                assertThat(event.path("item_id").asString())
                        .isEqualTo(id(response.path("output").get(event.path("output_index").asInt())));
            }
        }
        assertThat(response.path("output")).extracting(Door::id).hasSize(4).doesNotHaveDuplicates();
        assertThat(door.client().get("/responses/" + id(response)).json()).isEqualTo(response);
    }

    @Test
    void theClientSeesACallWhileItWaitsForAPerson() {
        try (Stream<String> lines = door.client().header("Holdpoint-Wait", "60")
                .stream("POST", "/responses", ask("never", "call shop__confirm {}").put("stream", true)).body()) {
            var seen = new ArrayList<String>();
            lines.forEach(line -> {
                seen.add(line);
                if (line.equals("event: response.mcp_call.in_progress")) {
                    door.answerInWidget("{\"action\":\"accept\",\"values\":{\"reason\":\"ok\"}}");
                }
            });

            assertThat(seen).containsSubsequence("event: response.mcp_call.completed", "event: response.completed");
        }
    }

    @Test
    void aModelServerThatDoesNotStreamIsStreamedAllTheSame() {
        door.model.then((_, reply) -> reply.raw(200, "application/json",
                ModelReply.response(say("Hi"), call("mine", "{}")).toString()));

        assertThat(names(door.stream(ask("never", "hello").without("tools")))).isEqualTo("created in_progress"
                + " output_item.added content_part.added output_text.delta output_text.done content_part.done output_item.done"
                + " output_item.added function_call_arguments.delta function_call_arguments.done output_item.done completed");
    }

    /** As llama.cpp sends it. */
    @Test
    void aFunctionCallWithoutAnIdOrAnIndexGetsBoth() {
        String item = "{\"type\":\"function_call\",\"call_id\":\"fc_1\",\"name\":\"mine\",\"arguments\":\"%s\"}";
        door.model.then((_, reply) -> {
            reply.event("{\"type\":\"response.output_item.added\",\"item\":" + item.formatted("") + "}");
            reply.event("{\"type\":\"response.in_progress\",\"response\":{}}");
            reply.event("{\"type\":\"response.function_call_arguments.delta\",\"item_id\":\"fc_1\",\"delta\":\"{}\"}");
            reply.event("{\"type\":\"response.output_item.done\",\"item\":" + item.formatted("{}") + "}");
            reply.event("{\"type\":\"response.completed\",\"response\":{\"output\":[" + item.formatted("{}") + "]}}");
        });

        List<JsonNode> events = door.stream(ask("never", "hello").without("tools"));

        assertThat(names(events)).isEqualTo(
                "created in_progress output_item.added function_call_arguments.delta output_item.done completed");
        assertThat(events.get(3).path("item_id").asString())
                .isEqualTo(id(only(events.getLast().path("response"), "function_call")));
    }

    @Test
    void aRateLimitBeforeTheFirstEventIsAStatus() {
        door.model.then((_, reply) -> reply.error(429, "rate_limit_exceeded", "Slow down."));

        error(door.post(ask("never", "hello").put("stream", true)), 429, "rate_limit_exceeded");
    }

    @Test
    void aStreamThatBreaksOffFailsAndTheConversationCanGoOn() {
        door.model.then(ScriptedModel::obey, (_, reply) -> {
            reply.event(MESSAGE_BEGINS);
            reply.event(WORD);
        });

        List<JsonNode> events = door.stream(ask("never", "call shop__act {}"));

        assertThat(names(events)).endsWith("output_text.delta failed");
        assertThat(events.get(events.size() - 2).toString()).contains("\"output_index\":2", "\"content_index\":0");
        JsonNode failed = events.getLast().path("response");
        assertThat(failed.at("/error/message").asString()).contains("ended its stream", id(failed));
        assertThat(said(door.create(after(failed, ask("never"))))).isEqualTo("Heard: done");
    }

    @Test
    void anErrorEventOfTheModelServerFailsTheResponse() {
        door.model.then((_, reply) -> reply
                .event("{\"type\":\"error\",\"code\":\"rate_limit_exceeded\",\"message\":\"Slow down.\"}"));

        JsonNode failure = door.stream(ask("never", "hello")).getLast().at("/response/error");

        assertThat(failure.path("code").asString()).isEqualTo("rate_limit_exceeded");
        assertThat(failure.path("message").asString()).startsWith("Slow down.");
    }

    @Test
    void aClientThatHangsUpStopsTheModel() {
        var modelWasCutOff = new CompletableFuture<Void>();
        door.model.then((_, reply) -> {
            reply.event(MESSAGE_BEGINS);
            await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(10)).until(() -> !speaks(reply));
            modelWasCutOff.complete(null);
        });
        String created;
        try (Stream<String> lines = door.client()
                .stream("POST", "/responses", ask("never", "hello").put("stream", true)).body()) {
            created = lines.filter(line -> line.startsWith("data: ")).findFirst().orElseThrow().substring(6);
        }

        assertThat(modelWasCutOff).succeedsWithin(Duration.ofSeconds(60));
        await().atMost(Duration.ofSeconds(60)).untilAsserted(
                () -> assertThat(door.client().get("/responses/" + id(json(created).path("response"))).text("/status"))
                        .isEqualTo("cancelled"));
    }

    private static boolean speaks(ModelReply reply) {
        try {
            reply.event(WORD);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static String names(List<JsonNode> events) {
        return events.stream().map(event -> event.path("type").asString().replace("response.", ""))
                .collect(joining(" "));
    }
}
