package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.BlockOperation.RollForward;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Lets a SUT that can roll back follow blocks: it gets their transactions one by one, and a rollback for a fork. One
 * that follows blocks by itself gets them as they are.
 */
final class RollingSut<C> extends ForwardingSut<C> {
    /** How many steps the branch has at each height. */
    private final List<Long> stepsAt = new ArrayList<>();

    private final Following needed;

    RollingSut(Sut<C> inner, Following needed) {
        super(inner);
        this.needed = needed;
    }

    @Override
    public void start(C config) throws Exception {
        stepsAt.clear();
        stepsAt.add(0L);
        inner.start(config);
        Following its = Objects.requireNonNullElse(inner.support().follows(), Following.ROLLS);
        if ((inner.support().follows() == null && !inner.support().rollback())
                || !its.withLag(Duration.ZERO, Following.Progress.NONE)
                        .equals(needed.withLag(Duration.ZERO, Following.Progress.NONE))) {
            throw new NoVerdictException("a SUT and its reference must follow blocks in the same way");
        }
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        long steps = stepsAt.get(stepsAt.size() - 1);
        if (inner.support().follows() != null) {
            return inner.perform(operation);
        } else if (operation instanceof RollForward forward) {
            stepsAt.add(steps + forward.block().transactions().size());
            return performAll(forward.block().transactions());
        } else if (operation instanceof RollBackward back) {
            long kept = stepsAt.get((int) back.height());
            stepsAt.subList((int) back.height() + 1, stepsAt.size()).clear();
            return inner.perform(new ChainOperation.Rollback(steps - kept));
        }
        return inner.perform(operation);
    }

    /** The outcome is that of the first transaction that the SUT refuses. */
    private Reply performAll(List<Operation> transactions) throws Exception {
        Observation changes = new Observation();
        Outcome outcome = Outcome.OK;
        boolean complete = true;
        for (Operation transaction : transactions) {
            Reply reply = inner.perform(transaction);
            outcome = outcome.isOk() ? reply.outcome() : outcome;
            if (reply.changes() == null) {
                complete = false;
            } else {
                reply.changes().forEach(changes::put);
            }
        }
        return complete ? Reply.of(outcome).withChanges(changes) : Reply.of(outcome);
    }

    @Override
    public Support support() {
        return inner.support().follows() != null
                ? inner.support()
                : inner.support().following(Following.ROLLS);
    }
}
