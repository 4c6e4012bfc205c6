package dev.chainstep.engine.internal.world;

import dev.chainstep.engine.internal.explore.World;
import dev.chainstep.model.Operation;
import java.util.List;

/** A world whose traces can be written down as a config and operations. */
public interface Stage<C extends Record, W> extends World<W> {
    /** Of a state that {@link #start} gave. */
    C configOf(W first);

    /** What led to a state from the one before it; for a first state, the opening. */
    List<Operation> operationsOf(W state);
}
