package dev.chainstep.properties.boundary;

import com.google.common.primitives.Ints;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.DrepId;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.LedgerAction.Propose;
import dev.chainstep.model.boundary.LedgerAction.Ratify;
import dev.chainstep.model.boundary.LedgerAction.RegisterDrep;
import dev.chainstep.model.boundary.LedgerAction.RenewDrep;
import dev.chainstep.model.boundary.LedgerAction.SetParams;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.ParamsChange;
import dev.chainstep.model.boundary.ProposalId;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.Draw;

/** Actions on the protocol's parameters, and on Conway's DReps and proposals. */
final class GovernanceActions {
    private GovernanceActions() {}

    static final class ChangeParams extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new SetParams(Parameters.change(draw));
        }
    }

    /** Mostly to the next version or the one after it, and sometimes backwards. */
    static final class HardFork extends EpochAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            int protocol = ledger.protocol() + draw.among(-1, 0, 1, 1, 1, 1, 2, 2, 4);
            return new SetParams(
                    ParamsChange.ofProtocol(Ints.constrainToRange(protocol, Limits.MIN_PROTOCOL, Limits.MAX_PROTOCOL)));
        }
    }

    abstract static class ConwayAction extends EpochAction {
        @Override
        final boolean fits(Ledger ledger) {
            return ledger.protocol() >= Era.CONWAY;
        }
    }

    static final class EnrolDrep extends ConwayAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new RegisterDrep(new DrepId(Picks.fewIds(draw)));
        }
    }

    static final class KeepDrepActive extends ConwayAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new RenewDrep(new DrepId(Picks.mostlyKnown(ledger.dreps(), draw)));
        }
    }

    static final class ProposeWithdrawal extends ConwayAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new Propose(
                    new ProposalId(Picks.fewIds(draw)),
                    Picks.account(ledger, draw),
                    Picks.account(ledger, draw),
                    Amounts.against(Forecast.potsAtClose(ledger).treasury(), draw));
        }
    }

    static final class RatifyProposal extends ConwayAction {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return new Ratify(new ProposalId(Picks.mostlyKnown(ledger.proposals(), draw)));
        }
    }
}
