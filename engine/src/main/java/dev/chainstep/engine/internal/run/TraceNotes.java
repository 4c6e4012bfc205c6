package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.report.Coverage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one trace met besides its steps, while it runs. */
final class TraceNotes {
    private final List<Coverage.Count> counts = new ArrayList<>();
    private final Set<String> defects = new LinkedHashSet<>();
    private final Set<Integer> deepForks = new HashSet<>();

    private long secondRunSteps;

    void sentInSecondRun(int steps) {
        secondRunSteps += steps;
    }

    long secondRunSteps() {
        return secondRunSteps;
    }

    void add(Coverage.Kind kind, String name, long count) {
        if (count > 0) {
            counts.add(new Coverage.Count(kind, name, count));
        }
    }

    /** The sentence has a {@code %s} for how often. */
    void leftOut(String sentence) {
        add(Coverage.Kind.LEFT_OUT, sentence, 1);
    }

    void metKnown(String defect) {
        if (defects.add(defect)) {
            add(Coverage.Kind.KNOWN, defect, 1);
        }
    }

    void sentDeepFork(int step) {
        deepForks.add(step);
    }

    boolean isDeepFork(int step) {
        return deepForks.contains(step);
    }

    boolean hasDeepFork() {
        return !deepForks.isEmpty();
    }

    Set<String> defects() {
        return defects;
    }

    List<Coverage.Count> counts() {
        return List.copyOf(counts);
    }
}
