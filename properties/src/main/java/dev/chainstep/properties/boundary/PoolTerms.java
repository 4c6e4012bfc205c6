package dev.chainstep.properties.boundary;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.rules.PoolParams;
import dev.chainstep.properties.Draw;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/** Draws the terms of a pool from the stake that is delegated to it. */
final class PoolTerms {
    private PoolTerms() {}

    /** Owners are mostly delegators, and the pledge lies near what they hold. One account may run several pools. */
    static PoolParams draw(IdMap<Lovelace> delegators, Supplier<AccountId> anyone, Lovelace typicalReward, Draw draw) {
        SortedSet<AccountId> owners = new TreeSet<>(Comparator.comparingLong(AccountId::value));
        for (int wanted = draw.among(0, 1, 1, 1, 2, 2, 3); wanted > 0; wanted--) {
            owners.add(
                    delegators.isEmpty() || draw.oneIn(6)
                            ? anyone.get()
                            : new AccountId(draw.oneOf(delegators).id()));
        }
        Lovelace ownerStake = Lovelace.ZERO;
        for (AccountId owner : owners) {
            ownerStake = ownerStake.plus(delegators.getOrElse(owner.value(), Lovelace.ZERO));
        }
        return new PoolParams(
                owners.isEmpty() || draw.oneIn(2) ? anyone.get() : owners.first(),
                List.copyOf(owners),
                draw.oneIn(4) ? Amounts.around(ownerStake, draw) : Amounts.upTo(ownerStake, draw),
                draw.oneIn(4)
                        ? Lovelace.ZERO
                        : Amounts.upTo(Amounts.part(typicalReward, draw.among(1, 20, 20, 1000)), draw),
                Parameters.margin(draw));
    }

    /** About what a pool may earn in an epoch, to scale its cost by. */
    static Lovelace typicalReward(Lovelace reserves, Params params) {
        BigFraction rho = params.rho();
        return Amounts.part(
                new Lovelace(reserves.value().multiply(rho.getNumerator()).divide(rho.getDenominator())),
                4 * Math.min(params.k(), 1000));
    }
}
