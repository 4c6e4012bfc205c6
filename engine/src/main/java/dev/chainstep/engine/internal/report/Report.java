package dev.chainstep.engine.internal.report;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.properties.RunOptions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One run, or several merged, as plain data. This record and those in it are the stored format: a new field needs a
 * {@code @Default}, {@code @Nullable} or {@code Option}, so that older records still open; any other change needs a new
 * {@link StoredReport#VERSION} and a migration.
 *
 * @param problems why the whole proves less than its systems say, a sentence each
 */
public record Report(List<Run> runs, List<String> problems, List<SystemReport> systems) {
    private static final int MOST_FAILURES = 200;

    /**
     * How a run was started.
     *
     * @param id unique; its files are named by it
     * @param settings all but the seed that must be the same in every shard of a run
     */
    public record Run(String id, String command, long seed, int shard, int shards, List<String> settings) {
        public Run {
            checkArgument(1 <= shard && shard <= shards, "shard must be from 1 to shards");
        }

        public static Run of(String command, RunOptions options, List<String> settings) {
            return new Run(
                    ReportFiles.newId("run"), command, options.seed(), options.shard(), options.shards(), settings);
        }
    }

    /** A failure is a verdict even where another part gave none. */
    public Verdict verdict() {
        Verdict least = problems.isEmpty() && !systems.isEmpty() ? Verdict.PASSED : Verdict.NO_VERDICT;
        return Stream.concat(Stream.of(least), systems.stream().map(SystemReport::verdict))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** With no more failures than a page can hold; each system keeps its count of them. */
    Report abridged() {
        int each = Math.max(1, MOST_FAILURES / Math.max(1, systems.size()));
        return new Report(
                runs,
                problems,
                systems.stream()
                        .map(system -> system.withFailures(system.failures().stream()
                                .limit(each)
                                .map(FailureReport::abridged)
                                .toList()))
                        .toList());
    }
}
