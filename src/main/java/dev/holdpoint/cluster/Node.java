package dev.holdpoint.cluster;

import java.util.UUID;
import org.springframework.stereotype.Component;

/** This process, as one of any number on the same database. */
@Component
public class Node {

    private final Lease lease;
    private final Membership membership;
    private final RollCall rollCall;
    private final HintListener listener;

    Node(Lease lease, Membership membership, RollCall rollCall, HintListener listener) {
        this.lease = lease;
        this.membership = membership;
        this.rollCall = rollCall;
        this.listener = listener;
    }

    /** Fixed for the life of the process. Its row exists before any request is served. */
    public UUID id() {
        return lease.id();
    }

    /**
     * True only if that node proves life after this call began. It takes a few milliseconds for a live node or a lapsed
     * lease, and three seconds for a node that has just died. Not for use inside a transaction.
     */
    public boolean isAliveNow(UUID other) {
        return other.equals(id()) || rollCall.answers(other);
    }

    /**
     * Whether this node has reached the database without a gap for a whole lease. Only then did the others have their
     * chance to renew, so only then may it take a lapsed lease for a death.
     */
    public boolean isSteady() {
        return lease.isSteady();
    }

    /** Whether the node is stopping, or an operator has asked it to drain. */
    public boolean isDraining() {
        return membership.isDraining();
    }

    /** Whether no other node was alive at the last heartbeat. */
    public boolean isAlone() {
        return lease.latest().alone();
    }

    /** Whether other nodes' {@link Hints} arrive here. */
    public boolean hearsHints() {
        return listener.isListening();
    }
}
