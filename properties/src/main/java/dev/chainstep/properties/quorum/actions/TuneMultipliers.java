package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.ModifyStrategies;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Changes multipliers, now and then to 0 or twice in one call. */
final class TuneMultipliers extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        QuorumId id = choose.quorum();
        int size = state.quorum(id).weighing().strategies().size();
        Supplier<BigInteger> multiplier = () ->
                draw.oneIn(8) ? BigInteger.ZERO : (draw.oneIn(3) ? Numbers.SMALL : choose.numbers()).multiplier(draw);
        int count = choose.slipsRarely() ? 0 : draw.among(1, 1, 2, 3);
        List<Long> indices = new ArrayList<>();
        List<BigInteger> multipliers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            indices.add(TrimStrategies.index(choose, size));
            multipliers.add(multiplier.get());
        }
        return new ModifyStrategies(
                choose.naming(id), indices, choose.sized(multipliers, multiplier), choose.authorized());
    }
}
