package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.properties.invariant.Step;

/** Where epochs, and the endorsement tallies in them, fall. */
record Epochs(long start, long length, long window) {
    static Epochs of(Step step) {
        UpdateConfig config = step.config(UpdateConfig.class);
        return new Epochs(config.startSlot(), config.slotsPerEpoch(), config.stabilityWindow());
    }

    long startAfter(long slot) {
        return slot + length - Math.floorMod(slot - start, length);
    }

    long tallyAfter(long slot) {
        return startAfter(slot + window) - window;
    }
}
