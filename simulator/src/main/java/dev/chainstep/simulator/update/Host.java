package dev.chainstep.simulator.update;

import dev.chainstep.model.Key;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.simulator.internal.node.Journal;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the parts of a node share.
 *
 * @param touch notes that a key may have changed in this step
 */
record Host(UpdateConfig config, Set<Fault> faults, Journal journal, Consumer<Key> touch) {
    boolean has(Fault fault) {
        return faults.contains(fault);
    }

    /** The node's journal, or under the fault one that no rollback reaches. */
    Journal journalUnless(Fault fault) {
        return has(fault) ? new Journal() : journal;
    }
}
