package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Learns which functions read the storage that others write. A function that reads nothing of what the last calls wrote
 * does as it did before them, so it is tried less often there.
 */
final class Dataflow {
    private static final int SLOTS = 1 << 16;
    private static final int CALLS_TO_LEARN = 50;
    private static final int RARITY = 4;

    /** What is known of one function. */
    private static final class Use {
        final BitSet readers = new BitSet();
        int calls;
        int timesAsked;
        boolean writes;
    }

    private final List<Use> uses;

    /** By a hash of a slot, the function that wrote it last in any trace. */
    private final @Nullable Use[] writers = new Use[SLOTS];

    Dataflow(Project project) {
        uses = project.endpoints().stream().map(endpoint -> new Use()).toList();
    }

    /** Takes note of the call that the probe has just watched. */
    void learn(Endpoint endpoint, boolean changedState, Probe probe) {
        Use use = uses.get(endpoint.index());
        use.calls = Math.min(CALLS_TO_LEARN, use.calls + 1);
        use.writes |= changedState;
        for (int i = 0; i < probe.accesses; i++) {
            int slot = probe.slots[i] >> 1 & (SLOTS - 1);
            Use writer = writers[slot];
            if ((probe.slots[i] & 1) == Probe.READ && writer != null) {
                writer.readers.set(endpoint.index());
            } else if ((probe.slots[i] & 1) != Probe.READ && changedState) {
                writers[slot] = use;
            }
        }
    }

    /** A function that has never changed anything is rarer still. */
    boolean isDue(Endpoint endpoint, Situation at) {
        Use use = uses.get(endpoint.index());
        return use.calls < CALLS_TO_LEARN
                || reads(endpoint, at.lastWriter)
                || reads(endpoint, at.earlierWriter)
                || ++use.timesAsked % (use.writes ? RARITY : 2 * RARITY) == 0;
    }

    private boolean reads(Endpoint reader, @Nullable Endpoint writer) {
        return writer != null && uses.get(writer.index()).readers.get(reader.index());
    }
}
