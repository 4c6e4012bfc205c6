package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.properties.invariant.Step;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** One role's stake, as the config and the accepted {@code setStake} steps have left it. */
record Electorate(IdMap<Long> amounts, long total, BigFraction adversarialRatio, long threshold) {
    /** All three. */
    record Roles(Electorate sip, Electorate impl, Electorate endorser) {
        static Roles at(Step genesis) {
            return new Roles(
                    atGenesis(genesis, Role.SIP), atGenesis(genesis, Role.IMPL), atGenesis(genesis, Role.ENDORSER));
        }

        Electorate of(Role role) {
            return role == Role.SIP ? sip : role == Role.IMPL ? impl : endorser;
        }

        Roles after(SetStake change) {
            return new Roles(
                    sip.after(change, Role.SIP), impl.after(change, Role.IMPL), endorser.after(change, Role.ENDORSER));
        }
    }

    static Electorate at(Step step, Role role) {
        return Ballots.stakeAfter(step).of(role);
    }

    long stakeOf(long who) {
        return amounts.getOrElse(who, 0L);
    }

    private static Electorate of(IdMap<Long> amounts, long total, BigFraction ratio) {
        BigInteger denominator = ratio.getDenominator().abs();
        return new Electorate(
                amounts,
                total,
                ratio,
                ceilingOfShare(total, denominator.add(ratio.getNumerator().abs()), denominator.shiftLeft(1)));
    }

    long finalThreshold() {
        return ceilingOfShare(total, BigInteger.valueOf(51), BigInteger.valueOf(100));
    }

    private static long ceilingOfShare(long total, BigInteger numerator, BigInteger denominator) {
        if (denominator.bitLength() < Integer.SIZE) {
            // Nearly every ratio is this short, and then no product below overflows.

            long parts = numerator.longValue();
            long whole = denominator.longValue();
            return total / whole * parts + (total % whole * parts + whole - 1) / whole;
        }
        BigInteger product = numerator.multiply(BigInteger.valueOf(total));
        return product.add(denominator)
                .subtract(BigInteger.ONE)
                .divide(denominator)
                .longValue();
    }

    private static Electorate atGenesis(Step genesis, Role role) {
        UpdateConfig config = genesis.config(UpdateConfig.class);
        IdMap<Long> amounts = config.stake().of(role);
        return of(amounts, amounts.sum((who, amount) -> amount), config.adversarialStakeRatio());
    }

    private Electorate after(SetStake change, Role role) {
        if (change.role() != role) {
            return this;
        }
        long others = total - stakeOf(change.who().value());
        return of(amounts.put(change.who(), change.stake()), others + change.stake(), adversarialRatio);
    }
}
