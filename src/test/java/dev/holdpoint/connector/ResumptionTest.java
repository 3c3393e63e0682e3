package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
import dev.holdpoint.testing.servers.ToolCall;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams that come back with Last-Event-ID, on the same node or another. */
class ResumptionTest extends Bench {

    @BeforeEach
    void serve() {
        server = ScriptedServer.legacy(Trait.RESUMABLE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anotherNodeAnswersAndFetchesTheResult(boolean onStandingStream) {
        if (onStandingStream) {
            server.with(Trait.ASKS_ON_STANDING_STREAM);
        }
        // The two streams are read apart, so an ask on the standing one could overtake the priming event.
        var primed = new CompletableFuture<Void>();
        server.tool("later", call -> {
            call.progress(1, "primed");
            primed.join();
            call.ask(ToolCall.form("First?", "{}"));
            call.ask(ToolCall.form("Second?", "{}"));
            call.act();
            return ToolCall.text("done");
        });
        Running call = call("later");
        eventually(() -> !call.notifications.isEmpty());
        primed.complete(null);

        Running answer = answer(orphaned(call), YES, false);

        assertThat(answerNext(answer, YES).text()).isEqualTo("done");
        assertThat(answer.sent).hasValue(1);
        assertThat(server.effects()).hasSize(1);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void noAnswerIsSentToAServerThatDoesNotReplay() {
        server.with(Trait.NEVER_REPLAYS);
        answer(orphaned(call("confirm")), YES, false).next(Outcome.Refused.class);
        assertThat(server.received("response")).isEmpty();
    }

    @Test
    void noAnswerIsSentToAServerThatHasGivenUpForgottenOrGone() {
        Outcome.Asked asked = orphaned(call("confirm"));
        server.timeOutAsks();
        assertThat(answer(asked, YES, false).next(Outcome.Refused.class).fault().code()).isEqualTo("stopped_waiting");
        server.forget();
        answer(asked, YES, false).next(Outcome.Refused.class);
        server.stop();
        answer(asked, YES, false).next(Outcome.NotSent.class);
        assertThat(server.received("response")).isEmpty();
    }

    @Test
    void aResultThatCameWithoutTheAnswerIsKept() {
        server.once("tools/call", call -> call.stream("""
                id: 1
                data:

                id: 2
                data: {"id":0,"method":"elicitation/create","params":{"message":"m","requestedSchema":{}}}

                """));
        Outcome.Asked asked = orphaned(call("act"));
        server.once("GET",
                get -> get.stream("data: {\"id\":" + server.calls().getFirst().id() + ",\"result\":{}}\n\n"));

        assertThat(answer(asked, YES, false).next(Outcome.Finished.class).answerUnused()).isTrue();
        assertThat(server.received("response")).isEmpty();
    }

    @Test
    void theHolderTakesUpItsOwnStreamAndAsksOnlyOnce() {
        Running call = call("confirm");
        Outcome.Asked asked = call.asked();
        server.cutStreams();
        eventually(() -> resumptions() == 2);

        call.exchange.answered();
        answer(asked, YES, true).ended();
        assertThat(call.text()).isEqualTo("done");
    }

    @Test
    void theHolderGivesUpAStreamThatDoesNotComeBack() {
        server.with(Trait.NEVER_REPLAYS);
        Running call = call("confirm");
        call.asked();
        server.cutStreams();

        call.next(Outcome.Lost.class);
        assertThat(server.sessions()).isZero();
    }

    @Test
    void aRunningCallIsResumedFromItsCheckpoint() {
        Running call = call("slow");
        eventually(() -> !call.checkpoints.isEmpty());
        call.exchange.abort();
        server.finishSlowCalls();

        assertThat(resume(call.checkpoints.getFirst()).text()).isEqualTo("done");
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aStreamThatIsPrimedLateStillGetsItsCheckpoint() throws InterruptedException {
        server.once("tools/call", request -> request.stream(""));
        Running call = call("act");
        eventually(() -> !server.calls().isEmpty());
        Thread.sleep(HeldCall.CHECKPOINT_AFTER.plusMillis(200));

        server.calls().getFirst().stream("id: 1\ndata:\n\n");

        eventually(() -> !call.checkpoints.isEmpty());
    }

    @Test
    void aCallWhoseSessionDiedMidwayIsLostAndNotSentAgain() {
        Running call = call("slow");
        eventually(() -> !call.notifications.isEmpty());
        server.forget();

        assertThat(call.next(Outcome.Lost.class).fault().code()).isEqualTo("connection_lost");
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void aResumedStreamThatOnlyReplaysIsOpenedAgain() {
        call("echo").text();
        server.once("tools/call", call -> call.stream("id: 1\nretry: 10\ndata:\n\n").hangUp())
                .once("GET", get -> get.stream(""))
                .always("GET",
                        get -> get.stream("data: {\"id\":" + server.calls().getLast().id() + ",\"result\":{}}\n\n"));

        call("act").next(Outcome.Finished.class);
        assertThat(server.received("GET").getLast().header("Last-Event-ID")).isEqualTo("1");
    }

    /** An ask whose node has died. */
    private Outcome.Asked orphaned(Running call) {
        Outcome.Asked asked = call.asked();
        assertThat(asked.continuation().tie()).isEqualTo(Continuation.Tie.RESUMABLE);
        call.exchange.abort();
        call.ended();
        return asked;
    }

    private long resumptions() {
        return server.received("GET").stream().filter(get -> get.header("Last-Event-ID") != null).count();
    }
}
