package dev.chainstep.properties.boundary.requirements;

import com.google.common.collect.ImmutableSet;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** B7: no lovelace is made or lost. */
public final class Conservation {
    private static final ImmutableSet<KeyPattern> MONEY = ImmutableSet.of(
            BoundaryKeys.RESERVES.pattern(),
            BoundaryKeys.TREASURY.pattern(),
            BoundaryKeys.FEES.pattern(),
            BoundaryKeys.DEPOSITS.pattern(),
            BoundaryKeys.FLOAT.pattern(),
            BoundaryKeys.UTXO,
            BoundaryKeys.REWARDS,
            BoundaryKeys.REFUND);
    private static final int MOVES_SHOWN = 12;

    public static final Requirement B7 = Requirement.named(
                    "B7", "Whenever no unit is in flight, all lovelace adds up to maxSupply.")
            .atStart(Conservation::startsWithTheSupply)
            .always(Conservation::keepsTheTotal)
            .needing(MONEY.toArray(KeyPattern[]::new));

    private Conservation() {}

    private static void startsWithTheSupply(Step genesis, Check check) {
        BigInteger supply = genesis.config(BoundaryConfig.class).maxSupply().value();
        BigInteger held = netGain(genesis);
        check.that(
                held.equals(supply),
                () -> "The pots and accounts start with " + held + ", but maxSupply is " + supply + ".");
    }

    private static void keepsTheTotal(Step step, Check check) {
        BigInteger made = netGain(step);
        check.that(
                made.signum() == 0,
                () -> made.abs() + " lovelace " + (made.signum() > 0 ? "appeared" : "vanished") + ": " + moves(step)
                        + ".");
    }

    private static BigInteger netGain(Step step) {
        BigInteger net = BigInteger.ZERO;
        for (Transition change : step.transitions()) {
            if (isMoney(change)) {
                net = net.add(gain(change));
            }
        }
        return net;
    }

    private static String moves(Step step) {
        List<Transition> moves =
                step.transitions().stream().filter(Conservation::isMoney).toList();
        return moves.stream()
                .sorted(Comparator.comparing(Transition::key).reversed())
                .limit(MOVES_SHOWN)
                .map(change -> change.key() + (gain(change).signum() > 0 ? " +" : " ") + gain(change))
                .collect(Collectors.joining(
                        ", ", "", moves.size() > MOVES_SHOWN ? " and " + (moves.size() - MOVES_SHOWN) + " more" : ""));
    }

    private static boolean isMoney(Transition change) {
        return MONEY.contains(change.key().pattern());
    }

    private static BigInteger gain(Transition change) {
        return amount(change.to()).subtract(amount(change.from()));
    }

    private static BigInteger amount(@Nullable Value value) {
        return value == null ? BigInteger.ZERO : value.asBigInteger();
    }
}
