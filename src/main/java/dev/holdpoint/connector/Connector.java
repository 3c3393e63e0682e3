package dev.holdpoint.connector;

import java.util.Map;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The way to remote MCP servers. */
@Component
@SuppressWarnings("DoNotCallSuggester")
public class Connector {

    public Exchange call(Target target, Invocation invocation) {
        throw new UnsupportedOperationException();
    }

    public Exchange answer(Target target, Invocation invocation, Continuation continuation, Map<String, Reply> replies,
            boolean holderAlive) {
        throw new UnsupportedOperationException();
    }

    public Exchange resume(Target target, Invocation invocation, Continuation continuation) {
        throw new UnsupportedOperationException();
    }

    public void release(Target target, Continuation continuation) {
        throw new UnsupportedOperationException();
    }

    public Outcome request(Target target, String method, ObjectNode params) {
        throw new UnsupportedOperationException();
    }

    public ServerProfile profile(Target target) {
        throw new UnsupportedOperationException();
    }
}
