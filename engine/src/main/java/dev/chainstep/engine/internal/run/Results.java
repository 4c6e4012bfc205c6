package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Outcome;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Catalog;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.OperationForm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a run's result together, and refuses to call it a pass unless it means something. */
final class Results {
    static final String ANY_REASON = "configs";

    private Results() {}

    /** {@code generated} runs must also meet the suite's demands for coverage. */
    static SystemResult of(
            SuiteParts<?, ?> suite,
            RunOptions options,
            Coverage coverage,
            Collection<String> gaps,
            List<Finding> findings,
            @Nullable RuntimeException problem,
            boolean generated) {
        List<String> unchecked = new ArrayList<>(gaps);
        long declined = coverage.count(Coverage.Kind.DECLINED, ANY_REASON);
        if (declined > 0) {
            unchecked.add("the SUT declined " + Printable.count(declined, "config"));
        }
        long reasonless = coverage.outcomes().values().stream()
                .mapToLong(counts -> counts.getOrDefault(Outcome.REJECTED.name(), 0L))
                .sum();
        if (reasonless > 0) {
            unchecked.add("the SUT gave no reason for " + Printable.count(reasonless, "rejection"));
        }
        if (!suite.compare) {
            unchecked.add("the comparison with the model is switched off");
        }
        SystemResult result = new SystemResult(
                suite.model.name(), options.seed(), catalog(suite), coverage, unchecked, findings, null);
        String noVerdict = null;
        List<String> unmet = suite.demanded
                .filter(id -> generated && result.exercised(id) == 0 && result.reached(id) == 0)
                .asJava();
        if (problem != null) {
            noVerdict = problem instanceof NoVerdictException || problem instanceof BadInputException
                    ? problem.getMessage()
                    : "a model, an Action or Chainstep itself threw " + SutDriver.describe(problem);
        } else if (!findings.isEmpty()) {
            return result;
        } else if (options.progress().isStopped()) {
            noVerdict = "the run was stopped before its end";
        } else if (coverage.steps() == 0) {
            noVerdict = "nothing was checked: no step was run";
        } else if (coverage.counts(Coverage.Kind.EXERCISED).isEmpty()) {
            noVerdict = "nothing was checked: no property applied to any step";
        } else if (!unmet.isEmpty()) {
            noVerdict = "the suite demands coverage that the run never reached: " + String.join(", ", unmet);
        }
        return new SystemResult(
                result.system(), result.seed(), result.catalog(), coverage, unchecked, findings, noVerdict);
    }

    private static Catalog catalog(SuiteParts<?, ?> suite) {
        return new Catalog(
                suite.statements(),
                suite.labels
                        .map(label -> suite.model.name() + "/" + label.name())
                        .asJava(),
                new OperationForm(suite.model).types().keySet().asList(),
                suite.model.reasons().stream().map(Outcome::name).toList(),
                suite.narrator.edges());
    }
}
