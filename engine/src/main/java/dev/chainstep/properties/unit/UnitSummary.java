package dev.chainstep.properties.unit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.report.ReportFiles;
import dev.chainstep.engine.internal.report.Verdicts;
import dev.chainstep.model.Key;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Catalog;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.process.CommandSecrets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What a harness found, property by property. {@link #toString} is the whole report. */
public final class UnitSummary {
    /** What became of one property. Only {@link #HELD} is a pass. */
    public enum Verdict {
        HELD("held"),
        BROKEN("BROKEN"),
        /** It was asked for and could not be judged, which fails a check. */
        NO_VERDICT("NO VERDICT"),
        OPTED_OUT("opted out"),
        /** It did not apply, as B1 without a golden file, or another failure came first. */
        NOT_CHECKED("not checked");

        private final String shown;

        Verdict(String shown) {
            this.shown = shown;
        }

        String shown() {
            return shown;
        }
    }

    private final Settings settings;
    private final Tally tally;
    private final List<Finding> findings;
    private final List<UnitFailure> failures;
    private final Map<UnitProperty, Tally.Line> lines = new EnumMap<>(UnitProperty.class);

    UnitSummary(Settings settings, Tally tally, List<Finding> findings, List<UnitFailure> failures) {
        this.settings = settings;
        this.tally = tally;
        this.findings = List.copyOf(findings);
        this.failures = List.copyOf(failures);
        for (UnitProperty property : UnitProperty.values()) {
            lines.put(property, tally.line(settings, property, failures));
        }
    }

    public Verdict verdict(UnitProperty property) {
        return requireNonNull(lines.get(property)).verdict();
    }

    /** One for each broken property, or for each kind of failure if the check keeps going. */
    public List<UnitFailure> failures() {
        return failures;
    }

    /** The same as a suite's result, with fixtures for traces and crash points for steps. */
    public SystemResult result() {
        Coverage coverage = new Coverage();
        for (int i = 0; i < tally.fixtures; i++) {
            coverage.addTrace(i == 0 ? tally.crashPoints : 0, List.of(), Key::pattern);
        }
        ImmutableMap.Builder<String, String> statements = ImmutableMap.builder();
        List<String> unchecked = new ArrayList<>(tally.notes(settings));
        List<String> unjudged = new ArrayList<>();
        lines.forEach((property, line) -> {
            statements.put(property.name(), property.statement());
            if (line.verdict() == Verdict.HELD || line.verdict() == Verdict.BROKEN) {
                coverage.add(Coverage.Kind.EXERCISED, property.name(), tally.fixtures);
            } else {
                (line.verdict() == Verdict.NO_VERDICT ? unjudged : unchecked)
                        .add(property + " " + line.verdict().shown() + ": " + line.detail());
            }
        });
        boolean proves =
                unjudged.isEmpty() && !coverage.counts(Coverage.Kind.EXERCISED).isEmpty();
        return new SystemResult(
                settings.name,
                settings.canRewind() ? "a unit in Java" : CommandSecrets.nameOf(settings.command),
                settings.options.seed(),
                new Catalog(statements.buildOrThrow(), List.of(), List.of(), List.of(), "fixture", "crash point"),
                coverage,
                Insight.NONE,
                unchecked,
                findings,
                tally.cutShort != null
                        ? tally.cutShort
                        : proves ? null : String.join("; ", unjudged.isEmpty() ? unchecked : unjudged),
                same -> toString());
    }

    /**
     * @throws AssertionError if a property is broken
     * @throws NoVerdictException if one could not be judged, or none was
     */
    public void assertHeld() {
        SystemResult result = result();
        if (!findings.isEmpty()) {
            Failure.SutError error = findings.get(0).failure().error();
            throw Verdicts.shown(new AssertionError(
                    this + "\n" + ReportFiles.pageOf(new Narrator() {}, result, settings.options),
                    error == null ? null : error.cause()));
        } else if (!result.passed()) {
            throw Verdicts.shown(new NoVerdictException("no verdict on " + this));
        }
    }

    @Override
    public String toString() {
        List<Finding> told = settings.options.keepGoing() || findings.isEmpty() ? findings : findings.subList(0, 1);
        StringJoiner text =
                new StringJoiner("\n  ", String.join("", Lists.transform(told, each -> each.text() + "\n")), "");
        text.add(settings.name + ": " + Printable.count(tally.fixtures, "fixture")
                + (tally.seeded ? ", seed " + settings.options.seed() : ""));
        if (tally.cutShort != null) {
            return text.add("NO VERDICT: " + tally.cutShort).toString();
        }
        lines.forEach((property, line) -> text.add("%-4s %-17s %-12s %s"
                .formatted(property, property.title(), line.verdict().shown(), line.detail())
                .stripTrailing()));
        tally.notes(settings).forEach(text::add);
        return text.toString();
    }
}
