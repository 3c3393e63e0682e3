package dev.holdpoint.call;

import static dev.holdpoint.call.Scene.ACCEPT;
import static dev.holdpoint.call.Scene.ACCEPT_AND_RERUN;
import static dev.holdpoint.call.Scene.APPROVE;
import static dev.holdpoint.call.Scene.CANCEL;
import static dev.holdpoint.call.Scene.DECLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdpoint.testing.TestNode;
import dev.holdpoint.testing.TestResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays seeded sequences of moves through the API, and after each compares the service with a small model. */
class StateMachineTest {

    private static final int MOVES = 10;

    enum Move {
        ACCEPT, ACCEPT_AND_RERUN, INVALID, DECLINE, CANCEL_REQUEST, CANCEL_CALL, SERVER_FORGETS, TOGGLE_DENY, EXPIRE
    }

    /** One call of the tool {@code twice}, which needs an approval, asks two forms and then acts. */
    private static final class Model {
        String status = "input_required";
        /** 0 is the approval. */
        int question;
        boolean denied;
        boolean forgotten;
        int effects;

        boolean isPaused() {
            return status.equals("input_required");
        }

        /** The HTTP status that an answer must get. */
        int answer(Move move) {
            if (!isPaused()) {
                return status.equals("expired") ? 410 : 409;
            }
            if (move == Move.INVALID) {
                return 422;
            }
            if (move == Move.CANCEL_REQUEST) {
                status = "cancelled";
            } else if (denied || (move == Move.DECLINE && (question == 0 || forgotten))) {
                status = "denied";
            } else if (move == Move.DECLINE) {
                status = "completed";
            } else if (forgotten && move != Move.ACCEPT_AND_RERUN) {
                return 409;
            } else {
                // A re-run asks the first form first, so an answer to the second does not fit and is dropped.
                question = forgotten && question == 2 ? 1 : question + 1;
                forgotten = false;
                if (question == 3) {
                    status = "completed";
                    effects++;
                }
            }
            return 200;
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theServiceAgreesWithTheModel(int seed) {
        var random = new Random(seed * 7919L);
        Way way = oneOf(List.of(Way.values()), random);
        try (var scene = new Scene(way.server()).consent("twice", "ask")) {
            var model = new Model();
            var paused = scene.pause("twice");
            var played = new ArrayList<Move>();
            for (int i = 0; i < MOVES; i++) {
                played.add(pick(random));
                play(played.getLast(), way, scene, paused, model);

                TestResponse call = paused.call();
                assertThat(call.text("/status")).as("%s after %s", way, played).isEqualTo(model.status);
                assertThat(scene.server.effects()).as("%s after %s", way, played).hasSize(model.effects);
                if (model.isPaused()) {
                    assertThat(call.text("/inputRequest/questions/0/message")).as("%s after %s", way, played)
                            .startsWith(List.of("Allow", "First?", "Go ahead?").get(model.question));
                    paused = scene.new Paused(paused.callId, call.text("/inputRequest/id"), call);
                }
            }
            assertThat(paused.eventTypes().stream().filter(type -> type.matches("call.(completed|denied|cancelled)")))
                    .hasSize(model.isPaused() || model.status.equals("expired") ? 0 : 1);
        }
    }

    /** Moves that end a call are rare, so that sequences get deep. */
    private static Move pick(Random random) {
        List<Move> common = List.of(Move.ACCEPT, Move.ACCEPT, Move.ACCEPT_AND_RERUN, Move.SERVER_FORGETS, Move.INVALID);
        return oneOf(random.nextInt(3) > 0 ? common : List.of(Move.values()), random);
    }

    private static <T> T oneOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static void play(Move move, Way way, Scene scene, Scene.Paused paused, Model model) {
        switch (move) {
            case ACCEPT -> paused.answer(model.question == 0 ? APPROVE : ACCEPT).expect(model.answer(move));
            case ACCEPT_AND_RERUN ->
                paused.answer(model.question == 0 ? APPROVE : ACCEPT_AND_RERUN).expect(model.answer(move));
            case INVALID -> paused.answer("{\"action\":\"accept\",\"values\":{\"x\":1}}").expect(model.answer(move));
            case DECLINE -> paused.answer(DECLINE).expect(model.answer(move));
            case CANCEL_REQUEST -> paused.answer(CANCEL).expect(model.answer(move));
            case CANCEL_CALL -> {
                scene.tenant.agent().post("/calls/" + paused.callId + "/cancel").expect(200);
                model.status = model.isPaused() ? "cancelled" : model.status;
            }
            case SERVER_FORGETS -> {
                scene.server.timeOutAsks();
                model.forgotten = model.question > 0;
                if (model.isPaused() && model.forgotten && way != Way.ROUND_TRIP) {
                    paused.awaitNeedsRerun();
                }
            }
            case TOGGLE_DENY -> {
                model.denied = !model.denied;
                scene.consent("twice", model.denied ? "deny" : "ask");
            }
            case EXPIRE -> {
                TestNode.shared().clock().advance(Duration.ofMinutes(30));
                model.status = model.isPaused() ? "expired" : model.status;
            }
        }
    }
}
