package dev.holdpoint.endpoint;

import dev.holdpoint.connector.Outcome;

/** What a request to a server brought. */
sealed interface Fetched<T> {

    record Got<T>(T value) implements Fetched<T> {}

    /** The outcome is Failed, Unauthorized, NotSent or Lost. */
    record Missed<T>(Outcome outcome) implements Fetched<T> {}
}
