package dev.chainstep.properties.update;

import com.google.common.math.LongMath;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.rules.Distribution;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** Sets someone's stake to nothing, to one unit more or less, to any size, or to the most that the total allows. */
public final class MoveStake extends LockstepAction<UpdateState> {
    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Role role = draw.oneOf(Role.class);
        Participant who = Picks.participant(state, role, draw);
        Distribution stake = state.stakes().of(role);
        long held = stake.stakeOf(who.value());
        long amount = switch (draw.below(12)) {
            case 0, 1, 2 -> 0;
            case 3 -> Math.max(0, held - 1);
            case 4 -> LongMath.saturatedAdd(held, 1);
            case 5 -> draw.oneIn(2) ? Long.MAX_VALUE : 1;
            case 6 -> draw.between(0, UpdateConfigs.scale(draw));
            default -> draw.between(0, Math.max(3, stake.total()));
        };
        return new SetStake(role, who, Math.min(amount, stake.roomFor(who.value())));
    }
}
