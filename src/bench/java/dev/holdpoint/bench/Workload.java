package dev.holdpoint.bench;

/**
 * One row of a comparison.
 *
 * @param effects how often each operation must run a tool
 */
record Workload(String name, Contender contender, int effects, Operation operation) {

    Load load(int callers) {
        return contender.load(callers, operation);
    }
}
