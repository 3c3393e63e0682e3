package dev.holdpoint.bench;

import java.io.IOException;
import java.util.List;

/** A running system that takes load. */
interface Contender extends AutoCloseable {

    List<Integer> ports();

    List<ProcessHandle> processes();

    /** A JVM needs a long warm-up. */
    boolean isJvm();

    /** All that its heaps have handed out so far. Not a number if that is unknown. */
    default double allocatedBytes() {
        return Double.NaN;
    }

    @Override
    void close();

    default HttpConnection connect() throws IOException {
        return HttpConnection.to(ports().getFirst());
    }

    default Load load(int callers, Operation operation) {
        return new Load(ports(), callers, operation);
    }

    /** Each operation must run a tool exactly once. */
    default Workload calling(String name, Operation operation) {
        return new Workload(name, this, 1, operation);
    }

    /** No operation may run a tool. */
    default Workload reading(String name, Operation operation) {
        return new Workload(name, this, 0, operation);
    }
}
