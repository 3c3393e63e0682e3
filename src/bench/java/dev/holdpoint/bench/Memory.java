package dev.holdpoint.bench;

import dev.holdpoint.bench.RestDoor.Pause;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** What waiting costs a node. */
final class Memory {

    /** Nothing tells when the last long-poll has begun to wait. */
    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(2);

    private Memory() {}

    static void pausedCalls(Stage stage) throws Exception {
        Deployment holdpoint = stage.holdpoint();
        RestDoor rest = RestDoor.of(holdpoint.newTenant());
        int count = stage.options().paused;
        holdpoint.load(Load.MANY, rest.cycle()).times(count);
        double before = holdpoint.liveMiB();
        var pauses = pause(holdpoint, rest, count);
        double after = holdpoint.liveMiB();
        answer(stage, holdpoint, rest, pauses);
        new Table("Paused calls", "Live heap before, MiB", "After", "Bytes each")
                .row(count, before, after, (after - before) * 1024 * 1024 / count).print("Heap for paused 2026 calls");
    }

    /** Each subject has one held ask and two long-polls. The answer must complete the call and wake both polls. */
    static void heldConnections(Stage stage) throws Exception {
        int asks = stage.options().asks;
        var polls = new AtomicReferenceArray<HttpConnection>(2 * asks);
        var table = new Table("", "Live heap, MiB", "Resident, MiB", "Seconds");
        try (Deployment holdpoint = stage.deploy(stage.postgres().newDatabase(), "-Xmx1g")) {
            RestDoor rest = holdpoint.inBand(holdpoint.newTenant());
            long start = System.nanoTime();
            holdpoint.load(Load.MANY, rest.cycle()).lasting(Options.seconds(stage.options().duration));
            start = addRow(table, "After some cycles", holdpoint, start);
            var pauses = pause(holdpoint, rest, asks);
            start = addRow(table, Table.format(asks) + " held in-band asks", holdpoint, start);
            holdpoint.load(Load.MANY, turn -> {
                String subject = subject(turn.number() % asks);
                polls.set(turn.number(), holdpoint.connect());
                rest.sendPoll(polls.get(turn.number()), subject, rest.inboxTag(turn.http(), subject), 60);
            }).times(polls.length());
            Thread.sleep(TIME_TO_SETTLE);
            start = addRow(table, "And " + Table.format(polls.length()) + " waiting long-polls", holdpoint, start);
            answer(stage, holdpoint, rest, pauses);
            holdpoint.load(1, turn -> requireWoken(polls.get(turn.number()))).times(polls.length());
            addRow(table, "All answered and woken", holdpoint, start);
        } finally {
            table.print("Held connections in a 1 GiB heap");
        }
    }

    private static void requireWoken(HttpConnection poll) throws IOException {
        try (poll) {
            Checks.count("pending requests", 0, poll.read().expect(200).json().get("requests").size());
        }
    }

    /** Returns the time at which the next step starts. */
    private static long addRow(Table table, String step, Deployment holdpoint, long start) throws IOException {
        double seconds = (System.nanoTime() - start) / 1e9;
        double resident = Processes.residentMiB(holdpoint.node().process());
        table.row(step, holdpoint.liveMiB(), resident, seconds);
        return System.nanoTime();
    }

    private static AtomicReferenceArray<Pause> pause(Deployment holdpoint, RestDoor rest, int count) throws Exception {
        var pauses = new AtomicReferenceArray<Pause>(count);
        holdpoint.load(Load.MANY, turn -> pauses.set(turn.number(), rest.pause(turn.as(subject(turn.number())), 1)))
                .times(count);
        return pauses;
    }

    private static void answer(Stage stage, Deployment holdpoint, RestDoor rest, AtomicReferenceArray<Pause> pauses)
            throws Exception {
        long earlier = stage.counted("effects");
        holdpoint.load(Load.MANY, turn -> rest.answer(turn.http(), pauses.get(turn.number()))).times(pauses.length());
        Checks.count("tool runs", pauses.length(), stage.counted("effects") - earlier);
    }

    private static String subject(int number) {
        return "waiting-" + number;
    }
}
