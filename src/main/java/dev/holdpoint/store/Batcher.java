package dev.holdpoint.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;

/**
 * Runs the work of concurrent callers as one statement. A lone caller runs at once, on its own thread; those who come
 * meanwhile share the next statement. In a crowd, the threads that are ready to run get their turn first, so that they
 * can join too: no timer is involved, and an idle processor is never waited for.
 * Nobody joins a statement that has begun, so a read is as fresh as one made alone.
 * Not for use inside a transaction, which the statement may or may not run in.
 */
public final class Batcher<I, O> {

    private static final int MAX_ROWS = 256;
    private static final int MAX_BYTES = 1 << 20;

    private record Job<I, O>(I input, CompletableFuture<O> output) {}

    private final Function<List<I>, List<O>> statement;
    private final ToIntFunction<I> bytes;
    private final Queue<Job<I, O>> waiting = new ArrayDeque<>();
    private boolean running;
    private volatile boolean crowded;

    /** The statement returns one output for each input, in order. */
    public Batcher(Function<List<I>, List<O>> statement) {
        this(statement, _ -> 0);
    }

    /** An input of a mebibyte or more runs beside the others, so that it delays nobody. */
    public Batcher(Function<List<I>, List<O>> statement, ToIntFunction<I> bytes) {
        this.statement = statement;
        this.bytes = bytes;
    }

    public O run(I input) {
        if (bytes.applyAsInt(input) >= MAX_BYTES) {
            return statement.apply(List.of(input)).getFirst();
        }
        var job = new Job<I, O>(input, new CompletableFuture<>());
        if (enqueueAndLead(job) && (crowded || runNextBatch())) {
            Thread.startVirtualThread(this::drain);
        }
        try {
            return job.output().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private synchronized boolean enqueueAndLead(Job<I, O> job) {
        waiting.add(job);
        boolean leads = !running;
        running = true;
        return leads;
    }

    @SuppressWarnings("ThreadPriorityCheck") // A virtual thread that yields goes behind those that are ready.
    private void drain() {
        boolean more = true;
        while (more) {
            Thread.yield();
            more = runNextBatch();
        }
    }

    /** Returns whether callers still wait. */
    private boolean runNextBatch() {
        List<Job<I, O>> batch = take();
        execute(batch);
        synchronized (this) {
            running = !waiting.isEmpty();
            crowded = running || batch.size() > 1;
            return running;
        }
    }

    private synchronized List<Job<I, O>> take() {
        var batch = new ArrayList<Job<I, O>>();
        for (int size = 0; !waiting.isEmpty() && batch.size() < MAX_ROWS && size < MAX_BYTES;) {
            batch.add(waiting.remove());
            size += bytes.applyAsInt(batch.getLast().input());
        }
        return batch;
    }

    private void execute(List<Job<I, O>> batch) {
        try {
            List<O> outputs = statement.apply(batch.stream().map(Job::input).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).output().complete(outputs.get(i));
            }
        } catch (Throwable failure) {
            // These two mean that the statement was rolled back, so one bad row can fail alone.
            boolean rolledBack = failure instanceof DataIntegrityViolationException
                    || failure instanceof ConcurrencyFailureException;
            if (rolledBack && batch.size() > 1) {
                batch.forEach(job -> execute(List.of(job)));
            } else {
                batch.forEach(job -> job.output().completeExceptionally(failure));
            }
        }
    }
}
