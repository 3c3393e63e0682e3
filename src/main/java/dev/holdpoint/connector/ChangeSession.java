package dev.holdpoint.connector;

import dev.holdpoint.protocol.Json;
import java.util.Set;

/** A legacy session that carries no call, and is kept for its standing stream and its subscriptions. */
record ChangeSession(Session session) implements Listening.Open {

    static ChangeSession open(Session session, Wire wire, Set<String> resources) throws Halt {
        session.listen();
        for (String uri : resources) {
            try {
                session.request(wire, Requests.legacy("resources/subscribe", Json.object().put("uri", uri)));
            } catch (Halt halt) {
                // One resource that the server refuses must not cost the others.
                if (!(halt.outcome() instanceof Outcome.Failed)) {
                    session.end();
                    throw halt;
                }
            }
        }
        return new ChangeSession(session);
    }

    @Override
    public boolean isOpen() {
        return session.isListening();
    }

    @Override
    public void close() {
        session.end();
    }
}
