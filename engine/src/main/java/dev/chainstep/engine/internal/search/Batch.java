package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Coverage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The traces that one thread runs in a row, and what came of them. */
final class Batch<C extends Record> {
    static final int SIZE = 16;

    /** Its place among the batches of this shard. */
    final long ordinal;

    final Coverage coverage = new Coverage();
    final List<Investigation.Lead<Execution<C>>> hits = new ArrayList<>();
    final List<Value> recording = new ArrayList<>();

    /** What kept it from going on. */
    @Nullable
    Throwable problem;

    /** Whether nothing after it counts. */
    boolean endsSearch;

    long trace;

    Batch(long ordinal) {
        this.ordinal = ordinal;
    }

    void hit(Execution<C> execution, String name) {
        hits.add(new Investigation.Lead<>(execution, name, coverage.steps() + coverage.secondRunSteps()));
    }
}
