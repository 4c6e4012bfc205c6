package dev.chainstep.properties.boundary;

import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.LockstepAction;

/** An Action of a user. It waits while the epoch is closed, and can still draw an operation in any state. */
abstract class EpochAction extends LockstepAction<Ledger> {
    @Override
    public final boolean enabled(Ledger ledger) {
        return ledger.epoch().phase() != EpochPhase.CLOSED && fits(ledger);
    }

    /** Whether its operations can be accepted now. */
    boolean fits(Ledger ledger) {
        return true;
    }
}
