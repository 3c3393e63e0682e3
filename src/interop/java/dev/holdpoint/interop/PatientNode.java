package dev.holdpoint.interop;

import dev.holdpoint.testing.TestNode;

/**
 * A TypeScript server drops an ask if the session's GET stream is not open yet, and on a busy machine that can take
 * longer than the second for which a node waits by default.
 */
final class PatientNode {

    /** A Java SDK server sends no head, so each of its endpoints costs all of this, once on each node. */
    static final String HEAD_WAIT = "10s";
    static final String SETTING = "holdpoint.connector.head-wait=" + HEAD_WAIT;

    private static TestNode shared;

    private PatientNode() {}

    /** Never stop it. */
    static synchronized TestNode shared() {
        if (shared == null) {
            shared = TestNode.start(SETTING);
        }
        return shared;
    }
}
