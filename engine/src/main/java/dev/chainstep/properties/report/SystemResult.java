package dev.chainstep.properties.report;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run for one system.
 *
 * @param sut the name of what was tested
 * @param unchecked what the SUT or the options left out, a sentence each
 * @param noVerdict why the run proves nothing, if it does not
 * @param summary tells it as text
 */
public record SystemResult(
        String system,
        String sut,
        long seed,
        Catalog catalog,
        Coverage coverage,
        Insight insight,
        List<String> unchecked,
        List<Finding> findings,
        @Nullable String noVerdict,
        Function<SystemResult, String> summary) {
    public boolean passed() {
        return findings.isEmpty() && noVerdict == null;
    }

    /** How many traces reached one of the system's labels, or one such as {@code chain/rollback}. */
    public long reached(String label) {
        return coverage.count(Coverage.Kind.LABEL, label) + coverage.count(Coverage.Kind.LABEL, system + "/" + label);
    }

    /** How often a property was exercised. */
    public long exercised(String property) {
        return coverage.count(Coverage.Kind.EXERCISED, property);
    }

    @Override
    public String toString() {
        return summary.apply(this);
    }

    /**
     * All that a run of a system could have reached, against which its {@link Coverage} is read.
     *
     * @param properties statements by id
     * @param labels by their full names
     * @param traceNoun what a summary calls a trace, and {@code stepNoun} a step
     */
    public record Catalog(
            ImmutableMap<String, String> properties,
            List<String> labels,
            List<String> actions,
            List<String> reasons,
            String traceNoun,
            String stepNoun) {}

    /** What a run saw inside the code that it explored: which lines ran, and how each function answered. */
    public record Insight(List<Source> sources, List<Calls> functions) {
        public static final Insight NONE = new Insight(List.of(), List.of());

        /** Its lines are those that have code, in order. */
        public record Source(String path, List<Line> lines) {}

        /**
         * One line, counted from 1.
         *
         * @param text empty if the source is not at hand
         * @param neverTied whether it has a comparison that ran, but never on its boundary
         */
        public record Line(int number, String text, boolean ran, boolean neverTied) {}

        /** All calls of one function, those made while exploring too. Running out of gas is one way not to be accepted. */
        public record Calls(String function, boolean isView, long made, long accepted, long outOfGas) {}
    }
}
