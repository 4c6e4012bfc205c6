package dev.chainstep.engine.internal.run;

import com.google.common.base.Ascii;
import dev.chainstep.model.Creation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.sut.NoVerdictException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Compares the SUT with another that takes each step after it: a second implementation, or a recording. */
final class ReferenceOracle implements Oracle {
    /** What the other is, by the word under which a report shows its side. */
    @SuppressWarnings("ImmutableEnumChecker") // A breach is three strings.
    enum Kind {
        REFERENCE(
                new Breach("reference", "The SUT does what the reference SUT does.", ""), Comparison.Strictness.OF_SUT),
        RECORDING(
                new Breach("golden", "The SUT does what the recording shows.", ""), Comparison.Strictness.OF_RECORDING);

        final Breach property;
        final Comparison.Strictness strictness;

        Kind(Breach property, Comparison.Strictness strictness) {
            this.property = property;
            this.strictness = strictness;
        }

        String word() {
            return Ascii.toLowerCase(name());
        }
    }

    private final Kind kind;
    private final SutDriver<?> other;
    private final Branch.Writer theirs;
    private final UnaryOperator<Operation> asSent;
    private final Comparison comparison;

    ReferenceOracle(
            Kind kind,
            SutDriver<?> other,
            Branch.Writer theirs,
            UnaryOperator<Operation> asSent,
            List<KeyPattern> declared) {
        this.kind = kind;
        this.other = other;
        this.theirs = theirs;
        this.asSent = asSent;
        comparison = new Comparison(declared, kind.strictness);
    }

    @Override
    public void start(Step genesis, Objections found) {
        whole(genesis, found);
    }

    @Override
    public void step(Step step, Objections found) {
        other.send(asSent.apply(step.operation()));
        try {
            Step expected = theirs.append(step.operation(), other.receive());
            // Ids that a SUT picks differ from run to run.
            Value result = step.operation() instanceof Creation ? null : expected.result();
            found.differ(
                    kind.property,
                    kind.word(),
                    Comparison.both(
                            comparison.ofReply(expected.outcome(), result, step),
                            comparison.ofChanged(List.of(expected, step), expected, step)));
            theirs.settle();
        } catch (Broken threw) {
            String how = "The " + kind.word() + " failed here. " + threw.failure.message();
            found.differ(
                    new Breach(kind.property.property(), kind.property.statement(), how),
                    kind.word(),
                    List.of(new Difference(
                            "outcome",
                            "error",
                            Value.of("error"),
                            Value.of(step.outcome().name()))));
        }
    }

    @Override
    public void whole(Step tip, Objections found) {
        Branch expected = theirs.branch();
        Map<Key, Value> shown;
        try {
            shown = kind == Kind.REFERENCE && other.hasReportedChanges()
                    ? other.observe().toMap()
                    : expected.observation();
        } catch (Broken threw) {
            throw new NoVerdictException("the reference SUT could not be observed: " + threw.failure.message());
        }
        found.differ(
                kind.property,
                kind.word(),
                comparison.ofWhole(
                        shown, tip.branch().observation(), Comparison.reportedByBoth(expected, tip.branch())));
    }

    @Override
    public void count(Branch branch, TraceNotes notes) {
        notes.add(
                Coverage.Kind.EXERCISED,
                kind.property.property(),
                branch.history().size());
    }
}
