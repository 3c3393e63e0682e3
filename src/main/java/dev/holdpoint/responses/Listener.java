package dev.holdpoint.responses;

import tools.jackson.databind.node.ObjectNode;

/** The client, while its response is made. One that asked for no stream hears nothing until the end. */
interface Listener {

    Listener NOT_STREAMING = new Listener() {
    };

    /** The client hung up. */
    final class Gone extends RuntimeException {

        Gone() {
            super(null, null, false, false);
        }
    }

    default void send(ObjectNode event) {}

    /** Events are held back until this, so that a failure before it can still have an HTTP status. */
    default void open() {}

    default boolean isOpen() {
        return false;
    }

    /** Throws {@link Gone}. */
    default void requirePresent() {}
}
