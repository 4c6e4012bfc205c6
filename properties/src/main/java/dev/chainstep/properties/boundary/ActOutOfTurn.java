package dev.chainstep.properties.boundary;

import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;
import java.util.Collection;
import java.util.List;

/** Any action of a user, whether or not the era and the phase allow it. */
final class ActOutOfTurn extends LockstepAction<Ledger> {
    private final List<EpochAction> actions;

    ActOutOfTurn(Collection<EpochAction> actions) {
        this.actions = List.copyOf(actions);
    }

    @Override
    public Operation generate(Ledger ledger, Draw draw) {
        return draw.oneOf(actions).generate(ledger, draw);
    }
}
