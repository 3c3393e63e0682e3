package dev.holdpoint.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.servers.SdkServer;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The official Java SDK, whose streams have ids that it cannot replay and whose GET sends no head. */
class JavaSdkTest extends Bench {

    private static SdkServer sdk;

    @BeforeAll
    static void start() {
        sdk = SdkServer.start();
    }

    @AfterAll
    static void close() {
        sdk.close();
    }

    @BeforeEach
    void aim() {
        url = sdk.url();
    }

    @Test
    void asksAndActsOnce() {
        int before = sdk.effects().size();
        assertThat(call("echo").text()).isEqualTo("{\"amount\":40}");
        assertThat(answerNext(call("confirm"), NO).text()).isEqualTo("decline");
        assertThat(answerNext(call("confirm"), YES).text()).isEqualTo("done");
        assertThat(sdk.effects()).hasSize(before + 1);
    }

    @Test
    void isNotTakenForResumable() {
        Running call = call("confirm");
        Outcome.Asked asked = call.asked();
        assertThat(asked.continuation().tie()).isEqualTo(Continuation.Tie.STREAM);

        call.exchange.release();
        answer(asked, YES, true).next(Outcome.Refused.class);
    }

    /** This server sends no head until it has something to say. */
    @Override
    Duration headWait() {
        return Duration.ofSeconds(1);
    }
}
