package dev.chainstep.engine.internal.investigate;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import dev.chainstep.engine.internal.report.SummaryText;
import dev.chainstep.engine.internal.run.Account;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Catalog;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a run's result together, and refuses to call it a pass unless it means something. */
public final class Results {
    /** Known defects may keep up to this share of the traces from getting anywhere. */
    private static final double MOST_IDLE = 0.9;

    private final Blueprint<?, ?> suite;
    private final RunOptions options;
    private final Coverage coverage;
    private final Account account;
    private final List<Insight.Source> rules;
    private final Inspectable.Inspection inspection;

    public Results(Blueprint<?, ?> suite, RunOptions options, Coverage coverage, Account account) {
        this(suite, options, coverage, account, List.of());
    }

    /** {@code rules} says which lines of the model ran. */
    public Results(
            Blueprint<?, ?> suite, RunOptions options, Coverage coverage, Account account, List<Insight.Source> rules) {
        this.rules = rules;
        this.suite = suite;
        this.options = options;
        this.coverage = coverage;
        this.account = account;
        inspection = suite.subject().own() instanceof Inspectable<?> sut ? sut.endRun() : Inspectable.Inspection.NONE;
    }

    /** {@code problem} is what ended the run early. */
    public SystemResult ofFiles(List<Finding> findings, @Nullable Throwable problem) {
        return result(findings, problem, this::whyNothingWasChecked);
    }

    /** A search must also have got somewhere, and meet the suite's demands for coverage. */
    public SystemResult ofSearch(List<Finding> findings, @Nullable Throwable problem) {
        return result(
                findings,
                problem,
                () -> account.mistyped().stream()
                        .reduce((one, next) -> one + "\n" + next)
                        .or(this::whyNothingWasChecked)
                        .or(inspection::doubt)
                        .or(this::whySearchProvesNothing));
    }

    private SystemResult result(List<Finding> findings, @Nullable Throwable problem, Supplier<Optional<String>> doubt) {
        String noVerdict = problem != null
                ? explain(problem)
                : findings.isEmpty() ? doubt.get().orElse(null) : null;
        return new SystemResult(
                suite.model().name(),
                account.sut(),
                options.seed(),
                catalog(),
                coverage,
                new Insight(
                        Stream.concat(rules.stream(), inspection.insight().sources().stream())
                                .toList(),
                        inspection.insight().functions()),
                unchecked(),
                findings,
                noVerdict,
                result -> SummaryText.of(suite.narrator(), result));
    }

    private static String explain(Throwable problem) {
        if (problem instanceof NoVerdictException || problem instanceof BadInputException) {
            return String.valueOf(problem.getMessage());
        }
        return problem instanceof OutOfMemoryError
                ? "out of memory; give Java more, as in JAVA_OPTS=-Xmx4g"
                : "a model, an Action or Chainstep itself threw " + Thrown.describe(problem);
    }

    private Optional<String> whyNothingWasChecked() {
        if (options.progress().isStopped()) {
            return Optional.of("the run was stopped before its end");
        } else if (coverage.steps() == 0) {
            Set<String> known = coverage.counts(Coverage.Kind.KNOWN).keySet();
            return Optional.of("nothing was checked: "
                    + (known.isEmpty()
                            ? "there was no step to send that the SUT takes"
                            : "every step meets the known defect " + String.join(", ", known)));
        }
        // With no model and no requirement, only crashes are looked for, and that is then the user's choice.
        boolean crashesOnly =
                !suite.hasModel() && suite.judging().requirements().isEmpty();
        return coverage.counts(Coverage.Kind.EXERCISED).isEmpty() && !crashesOnly
                ? Optional.of("nothing was checked: no property applied to any step")
                : Optional.empty();
    }

    private Optional<String> whySearchProvesNothing() {
        Map<String, Long> idle = coverage.counts(Coverage.Kind.IDLE);
        Set<String> obstacles = Sets.difference(idle.keySet(), Set.of(""));
        List<String> unmet = suite.judging()
                .demanded()
                .filter(id ->
                        coverage.count(Coverage.Kind.EXERCISED, id) + coverage.count(Coverage.Kind.LABEL, labelName(id))
                                == 0)
                .asJava();
        if (!obstacles.isEmpty()
                && idle.values().stream().mapToLong(Long::longValue).sum() > MOST_IDLE * coverage.traces()) {
            return Optional.of(
                    "known defects stopped nearly every trace at its start: " + String.join("; ", obstacles));
        } else if (!unmet.isEmpty()) {
            return Optional.of("the suite demands coverage that the run never reached: " + String.join(", ", unmet));
        }
        return coverage.acceptedNothing()
                ? Optional.of("the SUT accepted none of the system's own operations")
                : Optional.empty();
    }

    private List<String> unchecked() {
        List<String> unchecked = new ArrayList<>(account.gaps());
        unchecked.addAll(inspection.unchecked());
        coverage.counts(Coverage.Kind.LEFT_OUT)
                .forEach((sentence, count) -> unchecked.add(sentence.replace("%s", Printable.number(count))));
        long reasonless = coverage.outcomes().values().stream()
                .mapToLong(counts -> counts.getOrDefault(Outcome.REJECTED.name(), 0L))
                .sum();
        if (reasonless > 0) {
            unchecked.add("the SUT gave no reason for " + Printable.count(reasonless, "rejection"));
        }
        return unchecked;
    }

    private Catalog catalog() {
        return new Catalog(
                ImmutableMap.copyOf(account.properties()),
                suite.judging().labels().map(label -> labelName(label.name())).asJava(),
                List.copyOf(account.actions()),
                suite.model().reasons().stream().map(Outcome::name).toList(),
                "trace",
                "step");
    }

    private String labelName(String label) {
        return suite.model().name() + "/" + label;
    }
}
