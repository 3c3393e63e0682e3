package dev.holdpoint.memory;

/** What one holder took of the {@link Budget} or of a {@link Room}. Closing it gives that back. */
public interface Share extends AutoCloseable {

    Share NONE = () -> {};

    @Override
    void close();
}
