package dev.holdpoint.event;

/** A listener's place, given up by closing it. */
public interface Registration extends AutoCloseable {

    @Override
    void close();
}
