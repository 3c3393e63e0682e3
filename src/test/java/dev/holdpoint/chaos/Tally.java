package dev.holdpoint.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The figures of a run. */
record Tally(long seed, Duration took, List<Rig.Fault> faults, List<Job> jobs, List<JsonNode> feed, Tools tools,
        int deliveries) {

    @Override
    public String toString() {
        List<Job> unknown = jobs.stream().filter(job -> status(job).equals("outcome_unknown")).toList();
        List<Job> failed = jobs.stream().filter(job -> status(job).equals("failed")).toList();
        return """
                Chaos run with seed %d: %d calls, %d faults and %d events in %d s
                  faults           %s
                  kinds            %s
                  people           %s
                  endings          %s
                  failed           %s
                  outcome_unknown  %.2f %%, of which %d had acted: %s %s
                  side effects     %d
                  events           %s
                  webhook requests %d
                """.formatted(seed, jobs.size(), faults.size(), feed.size(), took.toSeconds(),
                count(faults, Rig.Fault::name), count(jobs, job -> job.kind.name()),
                count(jobs, job -> job.person.name()), count(jobs, Tally::status), count(failed, Tally::code),
                100.0 * unknown.size() / jobs.size(), effects(unknown), count(unknown, Tally::code),
                count(unknown, job -> job.kind.name()), effects(jobs),
                count(feed, event -> event.path("type").asString()), deliveries);
    }

    private int effects(List<Job> of) {
        return of.stream().mapToInt(job -> tools.effects(job.name).size()).sum();
    }

    private static String status(Job job) {
        return job.call().path("status").asString("unseen");
    }

    private static String code(Job job) {
        return job.call().at("/error/code").asString("");
    }

    private static <T> Map<String, Long> count(Collection<T> items, Function<T, String> by) {
        return items.stream().collect(groupingBy(by, TreeMap::new, counting()));
    }
}
