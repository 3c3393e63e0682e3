package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.ScriptedServer;
import dev.holdpoint.testing.servers.ScriptedServer.Trait;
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
        Running answer = answer(orphaned("twice"), YES, false);

        assertThat(answerNext(answer, YES).text()).isEqualTo("done");
        assertThat(answer.sent).hasValue(1);
        assertThat(server.effects()).hasSize(1);
        assertThat(server.calls()).hasSize(1);
    }

    @Test
    void noAnswerIsSentToAServerThatDoesNotReplay() {
        server.with(Trait.NEVER_REPLAYS);
        answer(orphaned("confirm"), YES, false).next(Outcome.Refused.class);
        assertThat(server.received("response")).isEmpty();
    }

    @Test
    void noAnswerIsSentToAServerThatHasGivenUpForgottenOrGone() {
        Outcome.Asked asked = orphaned("confirm");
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
        Outcome.Asked asked = orphaned("act");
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
                .once("GET",
                        get -> get.stream("data: {\"id\":" + server.calls().getLast().id() + ",\"result\":{}}\n\n"));

        call("act").next(Outcome.Finished.class);
        assertThat(server.received("GET").getLast().header("Last-Event-ID")).isEqualTo("1");
    }

    /** An ask whose node has died. */
    private Outcome.Asked orphaned(String tool) {
        Running call = call(tool);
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
