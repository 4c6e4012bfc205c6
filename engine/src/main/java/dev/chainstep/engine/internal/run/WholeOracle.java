package dev.chainstep.engine.internal.run;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure.Difference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a SUT that reports changes to its own whole observation. */
final class WholeOracle implements Oracle {
    private static final String MESSAGE =
            "The SUT's whole observation shows this; the changes that it reported did not.";
    private static final Breach OWN_PROPERTY =
            new Breach("changes", "The SUT's whole observation is what its changes add up to.", MESSAGE);

    private final SutDriver<?> sut;
    private final Branch.Writer writer;
    private final Comparison comparison;
    private final @Nullable Breach modelProperty;

    /** Where the changes were compared with a model, a difference from them is one from the model. */
    WholeOracle(SutDriver<?> sut, Branch.Writer writer, Comparison comparison, @Nullable Breach modelProperty) {
        this.sut = sut;
        this.writer = writer;
        this.comparison = comparison;
        this.modelProperty = modelProperty;
    }

    @Override
    public void step(Step step, Objections found) {}

    @Override
    public void whole(Step tip, Objections found) {
        if (!sut.hasReportedChanges()) {
            return;
        }
        Observation whole = sut.observe();
        Branch branch = writer.branch();
        List<Difference> hidden = writer.shows(whole)
                ? List.of()
                : comparison.ofWhole(branch.observation(), whole.toMap(), branch.support()::reports);
        if (hidden.isEmpty()) {
            return;
        } else if (tip.operation() instanceof ChainOperation chain) {
            found.differ(ChainOracle.breach(chain, MESSAGE), "before", hidden);
        } else if (modelProperty != null) {
            found.differ(new Breach(modelProperty.property(), modelProperty.statement(), MESSAGE), "model", hidden);
        } else {
            found.differ(OWN_PROPERTY, "its changes", hidden);
        }
        // The saved trace then holds what the SUT really showed.
        writer.correctTip(whole);
    }
}
