package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.properties.Recorder;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.BadInputException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds batches up in their order, whatever the order in which threads finish them, so that a seed has one result. */
final class BatchMerger<C extends Record> {
    private static final int MOST_FAILURES = 50;

    final Coverage coverage = new Coverage();
    final Map<Failure.Signature, Batch.Hit<C>> hits = new LinkedHashMap<>();

    @Nullable
    RuntimeException problem;

    private final Optional<Recorder> recorder;
    private final Map<Long, Batch<C>> early = new HashMap<>();
    private long next;
    private volatile long last = Long.MAX_VALUE;

    BatchMerger(Optional<Recorder> recorder) {
        this.recorder = recorder;
    }

    /** The batch that ends the search, as far as is known. */
    long last() {
        return last;
    }

    synchronized void submit(Batch<C> finished) {
        if (finished.endsSearch) {
            last = Math.min(last, finished.ordinal);
        }
        early.put(finished.ordinal, finished);
        while (next <= last && early.containsKey(next)) {
            merge(requireNonNull(early.remove(next++)));
        }
    }

    private void merge(Batch<C> batch) {
        long before = coverage.steps() + coverage.secondRunSteps();
        for (Batch.Hit<C> hit : batch.hits) {
            if (hits.size() < MOST_FAILURES) {
                hits.putIfAbsent(
                        requireNonNull(hit.execution().failure()).signature(),
                        new Batch.Hit<>(hit.execution(), hit.trace(), before + hit.afterSteps()));
            }
        }
        coverage.addAll(batch.coverage);
        problem = batch.problem;
        try {
            recorder.ifPresent(file -> file.write(batch.recording));
        } catch (BadInputException e) {
            problem = e;
            last = batch.ordinal;
        }
    }
}
