package dev.chainstep.properties.report;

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
}
