package dev.holdpoint.connector;

/** What came of asking a server to tell of its changes. */
public sealed interface Listening {

    non-sealed interface Open extends Listening, AutoCloseable {

        /** False once the server has ended the stream, which is not opened again. */
        boolean isOpen();

        @Override
        void close();
    }

    /** The outcome is {@code Failed}, {@code Unauthorized}, {@code NotSent} or {@code Lost}. */
    record Refused(Outcome outcome) implements Listening {}
}
