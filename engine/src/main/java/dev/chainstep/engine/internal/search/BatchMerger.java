package dev.chainstep.engine.internal.search;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.run.Execution;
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
    /** If so many traces send nothing, no more will. */
    private static final int EMPTY_TRACES = 48;

    final Coverage coverage = new Coverage();
    final Map<Failure.Signature, Investigation.Lead<Execution<C>>> hits = new LinkedHashMap<>();

    @Nullable
    Throwable problem;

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
        for (Investigation.Lead<Execution<C>> hit : batch.hits) {
            if (hits.size() < Investigation.MOST_FINDINGS) {
                hits.putIfAbsent(
                        requireNonNull(hit.run().failure()).signature(),
                        new Investigation.Lead<>(hit.run(), hit.name(), before + hit.afterSteps()));
            }
        }
        coverage.addAll(batch.coverage);
        problem = batch.problem;
        if (coverage.steps() == 0 && coverage.traces() >= EMPTY_TRACES) {
            last = batch.ordinal;
        }
        try {
            recorder.ifPresent(file -> file.write(batch.recording));
        } catch (BadInputException e) {
            problem = e;
            last = batch.ordinal;
        }
    }
}
