package dev.chainstep.properties.report;

import dev.chainstep.engine.internal.report.SummaryText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a run for one system.
 *
 * @param unchecked what the SUT or the options left out, a sentence each
 * @param noVerdict why the run proves nothing, if it does not
 */
public record SystemResult(
        String system,
        long seed,
        Catalog catalog,
        Coverage coverage,
        List<String> unchecked,
        List<Finding> findings,
        @Nullable String noVerdict) {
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
        return SummaryText.of(this);
    }
}
