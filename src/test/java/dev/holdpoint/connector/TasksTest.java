package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.protocol.Revision;
import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks of revision 2025-11-25 and of the 2026 extension. Every poll is made by another node. */
class TasksTest extends Bench {

    private static final String AS_TASK = "{\"execution\":{\"taskSupport\":\"required\"}}";

    private Running last;

    @BeforeEach
    void serve() {
        server = ScriptedServer.speaking(Revision.V2025_11_25, Revision.V2026_07_28);
        definition = json(AS_TASK);
        server.tool("long", AS_TASK, _ -> {
            eventually(() -> !server.received("tasks/cancel").isEmpty());
            return ToolCall.text("late");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aTasksQuestionIsAnswered(Revision flavour) {
        pin = flavour;
        Outcome.Asked asked = poll(call("task"), Outcome.Asked.class);
        Running holder = last;
        Running answer = answer(asked, YES, true);

        Outcome.Finished finished = poll(asked.held() ? holder : answer, Outcome.Finished.class);
        assertThat(finished.result().at("/content/0/text").asString()).isEqualTo("done");
        assertThat(server.effects()).hasSize(1);
        assertThat(server.calls()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void bothQuestionsOfATaskOutliveTheNodesThatGotThem(Revision flavour) {
        pin = flavour;
        server.tool("two", AS_TASK, call -> {
            call.ask(ToolCall.form("First?", "{}"));
            return call.ask(ToolCall.form("Second?", "{}"));
        });
        Running running = call("two");
        for (String expected : List.of("First?", "Second?")) {
            Outcome.Asked asked = poll(running, Outcome.Asked.class);
            assertThat(((Ask.Form) asked.asks().getFirst()).message()).isEqualTo(expected);
            last.exchange.abort();
            running = answer(asked, YES, false);
        }
        assertThat(poll(running, Outcome.Finished.class).result().get("action").asString()).isEqualTo("accept");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aReleaseCancelsTheTask(Revision flavour) {
        pin = flavour;
        otherNode.release(target(), poll(call("task"), Outcome.Asked.class).continuation());
        assertThat(server.received("tasks/cancel")).isNotEmpty();
        assertThat(methods()).doesNotContain("response", "tasks/update");
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aTaskThatIsForgottenRefusesItsAnswerAndLosesItsPoll(Revision flavour) {
        pin = flavour;
        Outcome.Deferred working = call("task").next(Outcome.Deferred.class);
        Outcome.Asked asked = poll(resume(working.continuation()), Outcome.Asked.class);
        last.exchange.abort();
        server.forget();

        answer(asked, YES, false).next(Outcome.Refused.class);
        resume(working.continuation()).next(Outcome.Lost.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void pollingOutlastsAnOutageButNotTheTimeout(Revision flavour) {
        pin = flavour;
        timeout = Duration.ofMinutes(5);
        Running call = call("long");
        Outcome.Deferred working = call.next(Outcome.Deferred.class);
        assertThat(working.pause()).isEqualTo(Duration.ofMillis(100));
        assertThat(call.notifications.getFirst().get("message").asString()).isEqualTo("It is working");

        server.once("tasks/get", get -> get.respond(503));
        working = resume(working.continuation()).next(Outcome.Deferred.class);
        clock.advance(Duration.ofMinutes(6));
        assertThat(resume(working.continuation()).next(Outcome.Lost.class).fault().code()).isEqualTo("timeout");
        assertThat(server.received("tasks/cancel")).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2025_11_25", "V2026_07_28"})
    void aTaskThatFailsGivesItsError(Revision flavour) {
        pin = flavour;
        server.tool("fail", AS_TASK, _ -> {
            throw new ToolCall.Refusal(7, "No", null);
        });
        assertThat(poll(call("fail"), Outcome.Failed.class).fault().remote())
                .isEqualTo(json("{\"code\":7,\"message\":\"No\"}"));
    }

    @Test
    void aLegacyTaskIsAskedToOutliveTheDeadline() {
        pin = Revision.V2025_11_25;
        call("task").next(Outcome.Deferred.class);
        assertThat(server.calls().getFirst().params().at("/task/ttl").asLong())
                .isGreaterThan(invocation().inputTimeout().toMillis());
    }

    @Test
    void aLegacyTasksResultSurvivesABrokenStream() {
        pin = Revision.V2025_11_25;
        Outcome.Asked asked = poll(call("task"), Outcome.Asked.class);
        Running holder = last;
        server.cutStreams();
        eventually(() -> server.received("tasks/result").size() == 2);

        answer(asked, YES, true).ended();
        assertThat(holder.text()).isEqualTo("done");
    }

    @Test
    void aKeyThatIsRepeatedAfterItsAnswerIsNotAskedAgain() {
        Outcome.Asked asked = poll(call("task"), Outcome.Asked.class);
        server.once("tasks/update", update -> update.result("{}"));
        Continuation answered = answer(asked, YES, false).next(Outcome.Deferred.class).continuation();

        resume(answered).next(Outcome.Deferred.class);
    }

    @Test
    void anExtensionTaskThatHasGivenUpGetsNoAnswer() {
        Outcome.Asked asked = poll(call("task"), Outcome.Asked.class);
        server.once("tasks/get", get -> get.result("{\"status\":\"completed\",\"result\":{\"isError\":true}}"));
        answer(asked, YES, false).next(Outcome.Refused.class);
        assertThat(server.received("tasks/update")).isEmpty();
    }

    private <T extends Outcome> T poll(Running from, Class<T> expected) {
        last = from;
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        eventually(() -> {
            outcome.set(last.next(Outcome.class));
            if (outcome.get() instanceof Outcome.Deferred deferred) {
                assertThat(deferred.repeatable()).isTrue();
                last = resume(deferred.continuation());
            }
            return !(outcome.get() instanceof Outcome.Deferred);
        });
        assertThat(outcome.get()).isInstanceOf(expected);
        return expected.cast(outcome.get());
    }
}
