package dev.chainstep.simulator.boundary;

import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.sut.unit.Store;

/** Where a unit stands. The stored epoch and phase together mark its completion; the cursor never does. */
enum Standing {
    COMPLETE,
    DUE,
    EARLY;

    static Standing of(EpochPhase dueIn, long epoch, Store state) {
        long storedEpoch = Rows.required(state, BoundaryKeys.EPOCH).asLong();
        if (storedEpoch != epoch) {
            return storedEpoch > epoch ? COMPLETE : EARLY;
        }
        int order = Rows.phase(state).compareTo(dueIn);
        return order > 0 ? COMPLETE : order == 0 ? DUE : EARLY;
    }
}
