package dev.holdpoint.chaos;

import static java.util.stream.Collectors.groupingBy;

import dev.holdpoint.chaos.Job.Accept;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Holds what the client was told against what the server did and what the audit trail says. */
final class Promises {

    private static final Set<String> DID_NOT_ACT = Set.of("cancelled", "denied", "expired", "failed");
    private static final Set<String> ENDINGS = Set.of("call.completed", "call.cancelled", "call.denied",
            "call.expired", "call.failed", "call.outcome_unknown");

    private final Tools tools;
    private final Map<String, List<JsonNode>> trails;
    private final Map<String, String> storedStatuses;

    Promises(Tools tools, List<JsonNode> feed, Map<String, String> storedStatuses) {
        this.tools = tools;
        this.trails = feed.stream().collect(groupingBy(event -> event.path("reference").asString("")));
        this.storedStatuses = storedStatuses;
    }

    /** Null if the job kept them all. */
    String brokenBy(Job job) {
        List<String> effects = tools.effects(job.name);
        List<JsonNode> trail = trails.getOrDefault(job.name, List.of());
        List<String> types = trail.stream().map(event -> event.path("type").asString()).toList();
        String status = job.call().path("status").asString("");
        boolean saysDone = job.call().at("/result/content/0/text").asString("").equals("did " + job.name);
        long accepted = types.stream().filter("input_request.accepted"::equals).count();
        long reopened = types.stream().filter("input_request.reopened"::equals).count();

        var broken = new ArrayList<>(job.surprises);
        require(broken, job.hasEnded(), "the call ends");
        require(broken, status.equals(storedStatuses.get(job.call().path("id").asString(""))),
                "the call is stored as it was acknowledged");
        require(broken, effects.size() <= 1, "no side effect happens twice");
        require(broken, effects.isEmpty() || !job.kind.needsAPerson() || accepted > reopened,
                "no side effect happens without an accepted answer");
        require(broken,
                job.accepts.stream().filter(Promises::wasRefused).map(Accept::token).noneMatch(effects::contains),
                "an answer that was refused does not act");
        require(broken, job.accepts.stream().filter(accept -> accept.status() == 200).count() <= accepted,
                "each acknowledged answer is in the audit trail");
        require(broken, effects.isEmpty() || !DID_NOT_ACT.contains(status), "a call that says so did not act");
        require(broken, !status.equals("completed") || saysDone == !effects.isEmpty(), "the result is the tool's");
        require(broken, types.indexOf("call.started") == 0 && types.lastIndexOf("call.started") == 0,
                "the call starts once, and first");
        require(broken, types.stream().filter(ENDINGS::contains).toList().equals(List.of("call." + status)),
                "the audit trail has the call's one ending");
        return broken.isEmpty()
                ? null
                : "%s (%s, %s) breaks: %s%n  effects %s%n  accepts %s%n  call %s%n  trail %s%n".formatted(job.name,
                        job.kind, job.person, broken, effects, job.accepts, job.call(), trail.stream()
                                .map(event -> event.path("at").asString() + " " + event.path("type").asString())
                                .toList());
    }

    private static boolean wasRefused(Accept accept) {
        return accept.status() / 100 == 4 || accept.code().equals("not_delivered");
    }

    private static void require(List<String> broken, boolean kept, String promise) {
        if (!kept) {
            broken.add(promise);
        }
    }
}
