/** The benchmark: a load generator, a trivial tool server and the scenarios. {@code src/bench/run} starts it. */
package dev.holdpoint.bench;
