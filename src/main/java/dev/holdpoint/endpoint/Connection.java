package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Fault;
import dev.holdpoint.connector.Target;

/** Whether a server can be spoken to now, on someone's behalf. */
public sealed interface Connection {

    record Ready(Target target) implements Connection {}

    /** A person must sign in first, at our start page. */
    record SignIn(String url) implements Connection {}

    record Unusable(Fault fault) implements Connection {

        Unusable(String code, String message) {
            this(new Fault(code, message, null));
        }
    }
}
