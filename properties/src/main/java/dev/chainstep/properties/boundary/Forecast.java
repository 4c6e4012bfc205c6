package dev.chainstep.properties.boundary;

import dev.chainstep.model.Answer;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.boundary.rules.Pots;

/** Looks ahead with the model, so that an amount can aim at a limit that only the boundary will apply. */
final class Forecast {
    private static final BoundaryModel MODEL = new BoundaryModel();

    /** Above this many accounts a look ahead costs more than it is worth. */
    static final int FEW_ACCOUNTS = 64;

    private Forecast() {}

    /** The pots after EWRAP once RUPD has run, and otherwise as they are. */
    static Pots potsAtClose(Ledger ledger) {
        if (ledger.epoch().phase() != EpochPhase.REWARDED || ledger.accounts().size() > FEW_ACCOUNTS) {
            return ledger.pots();
        }
        Answer<Ledger> closed = MODEL.apply(
                ledger, UnitRun.of(EpochPhase.REWARDED, ledger.epoch().number()));
        return ((Answer.Exactly<Ledger>) closed).nextOr(ledger).pots();
    }
}
