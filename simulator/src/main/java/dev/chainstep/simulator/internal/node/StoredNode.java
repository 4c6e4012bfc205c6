package dev.chainstep.simulator.internal.node;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The frame of a built-in node that keeps its state in journaled storage. A subclass has the rules, says which keys a
 * write may have changed, and rebuilds what it keeps only in memory.
 */
public abstract class StoredNode<C> implements Sut<C> {
    private Journal journal = new Journal();
    private final List<Key> touched = new ArrayList<>();

    /** Sets up empty storage on this journal and writes the genesis state. */
    protected abstract void genesis(C config, Journal journal);

    /** Performs one of the system's own operations. The writes of a rejected one are undone. */
    protected abstract Outcome execute(Operation operation);

    /** The present value of a key, from the node's own state; null if it is absent. */
    protected abstract @Nullable Value query(Key key);

    /** Throws away all that is only in memory, and rebuilds it from storage. */
    protected abstract void reload();

    /** Brings memory in line with storage, after the journal has undone whole steps. */
    protected void afterRollback() {}

    /** Notes that a key may have changed in this step, by a write or by its undoing. */
    @SuppressWarnings("ReferenceEquality") // Only a saving: a key may be named twice.
    protected final void touch(Key key) {
        if (touched.isEmpty() || touched.get(touched.size() - 1) != key) {
            touched.add(key);
        }
    }

    @Override
    public final void start(C config) {
        journal = new Journal();
        genesis(config, journal);
    }

    @Override
    public final Reply perform(Operation operation) throws Exception {
        touched.clear();
        Outcome outcome = Outcome.OK;
        if (operation instanceof ChainOperation.Restart) {
            reload();
            return Reply.ok().withState(observe());
        } else if (operation instanceof ChainOperation.Rollback rollback) {
            journal.rollBack(rollback.steps());
            afterRollback();
        } else {
            journal.beginStep();
            outcome = execute(operation);
            if (!outcome.isOk()) {
                journal.revertStep();
            }
        }
        Observation changes = new Observation(touched.size());
        for (int i = 0; i < touched.size(); i++) {
            changes.put(touched.get(i), query(touched.get(i)));
        }
        return new Reply(outcome, changes, null, null);
    }

    @Override
    public boolean takesBatches() {
        return true;
    }

    @Override
    public Support support() {
        return Support.EVERYTHING;
    }
}
