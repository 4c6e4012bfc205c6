package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Coverage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The traces that one thread runs in a row, and what came of them. */
final class Batch<C extends Record> {
    static final int SIZE = 16;

    /** A failing trace, its number, and the steps until it failed. */
    record Hit<C extends Record>(Execution<C> execution, long trace, long afterSteps) {}

    /** Its place among the batches of this shard. */
    final long ordinal;

    final Coverage coverage = new Coverage();
    final List<Hit<C>> hits = new ArrayList<>();
    final List<Value> recording = new ArrayList<>();

    /** What kept it from going on. */
    @Nullable
    RuntimeException problem;

    /** Whether nothing after it counts. */
    boolean endsSearch;

    long trace;

    Batch(long ordinal) {
        this.ordinal = ordinal;
    }

    void hit(Execution<C> execution) {
        hits.add(new Hit<>(execution, trace, coverage.steps() + coverage.secondRunSteps()));
    }
}
