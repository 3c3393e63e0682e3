package dev.holdpoint.call;

import dev.holdpoint.cluster.Node;
import dev.holdpoint.endpoint.Rerun;
import dev.holdpoint.endpoint.Standing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Settles the calls that name a node which is not driving them: a dead one, or this one after a failure. */
@Component
class Recovery {

    private final OpenCalls openCalls;
    private final Transitions transitions;
    private final Attempts attempts;
    private final Driver driver;
    private final Gate gate;
    private final Node node;
    private Map<UUID, Integer> undriven = Map.of();

    Recovery(OpenCalls openCalls, Transitions transitions, Attempts attempts, Driver driver, Gate gate, Node node) {
        this.openCalls = openCalls;
        this.transitions = transitions;
        this.attempts = attempts;
        this.driver = driver;
        this.gate = gate;
        this.node = node;
    }

    void recoverDeadNodes() {
        if (node.isSteady() && driver.takesWork()) {
            openCalls.tend(openCalls.ofDeadNodes(), call -> {
                // The call was read after the scan, and may have found a live node since. Or the scan may have
                // waited out an outage, in which every lease ran out.
                UUID driving = call.dispatch().node();
                if (driving != null && !driving.equals(node.id()) && openCalls.isDead(driving) && node.isSteady()) {
                    settle(call, true);
                }
            });
        }
    }

    /**
     * Compares the rows that name this node with the attempts that run here. They differ when a commit succeeded but
     * its reply was lost, when an attempt failed, or when a row was erased. A commit and the start of its attempt are
     * two steps, so a row without an attempt counts only when it is seen twice.
     */
    void reconcile() {
        List<Attempt> running = List.copyOf(attempts.all());
        List<OpenCalls.Ref> named = openCalls.ofNode(node.id());
        Set<UUID> namedIds = named.stream().map(OpenCalls.Ref::id).collect(Collectors.toSet());
        running.stream().filter(attempt -> !namedIds.contains(attempt.callId())).forEach(Attempt::readAgain);

        Map<UUID, Integer> before = undriven;
        var now = new ConcurrentHashMap<UUID, Integer>();
        openCalls.tend(named.stream().filter(ref -> attempts.of(ref.id()).isEmpty()).toList(), call -> {
            if (node.id().equals(call.dispatch().node()) && attempts.of(call.id()).isEmpty()) {
                now.put(call.id(), call.dispatch().attempt());
                if (Objects.equals(before.get(call.id()), call.dispatch().attempt())) {
                    settle(call, driver.takesWork());
                }
            }
        });
        undriven = now;
    }

    /** A node that may not adopt leaves work that can be resumed to another. */
    void settle(Call orphan, boolean mayAdopt) {
        if (!mayAdopt && orphan.isWorking() && orphan.dispatch().flight() == Dispatch.Flight.RESUMABLE) {
            return;
        }
        Rerun policy = gate.standing(orphan).map(Standing::rerun).orElse(Rerun.NEVER);
        transitions.claim(orphan, Transition.SYSTEM, t -> Reactions.orphaned(t, node.id(), policy))
                .filter(Call::isWorking).ifPresent(driver::pickUp);
    }
}
