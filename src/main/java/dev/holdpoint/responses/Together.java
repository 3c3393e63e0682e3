package dev.holdpoint.responses;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * Work that is done side by side. A failure waits for the rest that has begun, where
 * {@code Gatherers.mapConcurrent} would interrupt it: a thread may be running a statement or a listing that others share.
 */
final class Together {

    private static final int AT_ONCE = 128;

    private Together() {}

    /** Results, or the first failure, in the order of the inputs. A single input, the usual case, stays on this thread. */
    static <I, O> List<O> map(List<I> inputs, Function<I, O> work) {
        if (inputs.size() <= 1) {
            return inputs.stream().map(work).toList();
        }
        var outputs = new ArrayList<O>(inputs.size());
        var begun = new ArrayDeque<CompletableFuture<O>>();
        try {
            for (I input : inputs) {
                if (begun.size() == AT_ONCE) {
                    outputs.add(begun.remove().join());
                }
                begun.add(CompletableFuture.supplyAsync(() -> work.apply(input), Thread::startVirtualThread));
            }
            begun.forEach(output -> outputs.add(output.join()));
        } catch (CompletionException e) {
            begun.forEach(output -> output.handle((_, _) -> true).join());
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        return outputs;
    }
}
