package dev.holdpoint.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** A second node on the same database. */
final class Nodes {

    private static final Duration TIME_TO_SETTLE = Duration.ofMillis(20);

    private Nodes() {}

    static void run(Stage stage) throws Exception {
        Deployment first = stage.holdpoint();
        RestDoor rest = RestDoor.of(first.newTenant());
        try (Deployment second = stage.deploy(first.database())) {
            stage.warmUp(second);
            stage.comparisons().print("Cycles on one node and on two", stage.options().mostCallers(), List.of(
                    first.calling("One node", rest.cycle()),
                    first.and(second).calling("Two nodes", rest.cycle())));
            new Table("The inbox is polled on", "Samples", "p50 ms", "p99 ms", "Longest ms")
                    .row(wakeUps("The same node", stage, rest, first, first))
                    .row(wakeUps("Another node", stage, rest, first, second))
                    .print("From the start of a call until a waiting long-poll has its question");
        }
    }

    private static Object[] wakeUps(String name, Stage stage, RestDoor rest, Deployment calling, Deployment polled)
            throws Exception {
        Histogram delays = Load.histogram();
        try (HttpConnection inbox = polled.connect()) {
            Load.Result load = calling.load(1, turn -> delays.recordValue(wakeUp(rest, turn, inbox)))
                    .lasting(Options.seconds(stage.options().duration));
            var result = new Load.Result(delays, load.seconds());
            return new Object[]{name, result.count(), result.millisAt(50), result.millisAt(99), result.millisAt(100)};
        }
    }

    private static long wakeUp(RestDoor rest, Operation.Turn turn, HttpConnection inbox) throws IOException {
        rest.sendPoll(inbox, turn.subject(), rest.inboxTag(inbox, turn.subject()), 30);
        LockSupport.parkNanos(TIME_TO_SETTLE.toNanos());
        long start = System.nanoTime();
        RestDoor.Pause pause = rest.pause(turn, 1);
        HttpMessage woken = inbox.read();
        long delay = System.nanoTime() - start;
        Checks.text(woken.expect(200).json(), "/requests/0/id", pause.requestId());
        rest.answer(inbox, pause);
        return delay;
    }
}
