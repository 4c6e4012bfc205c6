package dev.chainstep.properties.invariant;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import java.util.Set;

/** The engine's hold on a {@link Branch}, which requirements can only read. */
public final class BranchWriter {
    private final Branch branch;

    public BranchWriter(Record config, Support support, long startTime, Observation state) {
        branch = new Branch(config, support, startTime, state);
    }

    public Branch branch() {
        return branch;
    }

    /** Adds a step, whose reply has changes or a state. A chain action stays the tip only until {@link #settle}. */
    @CanIgnoreReturnValue
    public Step append(Operation operation, Reply reply) {
        long timeAfter = ChainOperation.is(operation)
                ? baseOf((ChainOperation) operation, branch.tip()).timeAfter()
                : ClockOperation.timeAfter(branch.tip().timeAfter(), operation, reply.outcome());
        return branch.append(operation, reply, timeAfter);
    }

    /** The step whose observation a chain action must bring back, when it comes after {@code tip}. */
    public Step baseOf(ChainOperation operation, Step tip) {
        long undone = operation instanceof ChainOperation.Rollback rollback ? rollback.steps() : 0;
        return branch.at((int) Math.max(0, tip.position() - undone));
    }

    /** If the tip is a chain action, takes it and the steps that it undoes off the branch. */
    public void settle() {
        ChainOperation chain = branch.tip().chainAction();
        if (chain != null) {
            branch.truncate(baseOf(chain, branch.tip().previous()));
        }
    }

    /** The patterns of the keys that were looked for, whether or not there were any. */
    public Set<KeyPattern> patternsAsked() {
        return branch.asked;
    }

    /** A quick test that the tip changed just this. Where it says no, compare the whole. */
    public boolean tipChangedExactly(Observation changes) {
        return branch.tipChangedExactly(changes);
    }

    /** A quick test that this is the observation now. Where it says no, compare key by key. */
    public boolean shows(Observation whole) {
        return branch.shows(whole);
    }

    /** Corrects the tip, when the SUT's whole observation belies the changes that it reported. */
    public void correctTip(Observation whole) {
        branch.showWhole(whole);
    }
}
