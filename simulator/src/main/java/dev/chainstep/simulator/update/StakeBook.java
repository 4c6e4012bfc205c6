package dev.chainstep.simulator.update;

import dev.chainstep.model.update.Role;
import dev.chainstep.simulator.Table;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** One role's stake. The amounts are stored, and their total is kept in memory. */
final class StakeBook {
    /** Up to here a {@code float} holds every integer. */
    private static final long FLOAT_EXACT = 1 << 24;

    private final Host host;
    private final Table<Long, Long> amounts;
    private long total;

    StakeBook(Host host, Role role) {
        this.host = host;
        amounts = new Table<>(host.journal());
        host.config().stake().of(role).forEachEntry(amounts::put);
        reload();
    }

    long of(Long who) {
        Long amount = amounts.get(who);
        return amount == null ? 0 : amount;
    }

    void set(long who, long amount) {
        long change = amount - of(who);
        amounts.put(who, amount);
        total += change;
        host.journalUnless(Fault.ROLLBACK_KEEPS_STAKE_TOTAL).record(() -> total -= change);
    }

    void reload() {
        total = 0;
        amounts.rows().values().forEach(amount -> total += amount);
    }

    long threshold() {
        BigFraction ratio = host.config().adversarialStakeRatio();
        if (host.has(total < FLOAT_EXACT ? Fault.FLOAT_THRESHOLD_SMALL : Fault.FLOAT_THRESHOLD_LARGE)) {
            return (long) Math.ceil(0.5f * (ratio.floatValue() + 1) * (float) total);
        }
        BigInteger denominator = ratio.getDenominator().abs();
        return shareRoundedUp(ratio.getNumerator().abs().add(denominator), denominator.add(denominator));
    }

    long finalThreshold() {
        if (host.has(Fault.FLOAT_FIFTY_ONE)) {
            return (long) Math.ceil(0.51 * (double) total);
        }
        return shareRoundedUp(BigInteger.valueOf(51), BigInteger.valueOf(100));
    }

    private long shareRoundedUp(BigInteger parts, BigInteger whole) {
        BigInteger[] share = BigInteger.valueOf(total).multiply(parts).divideAndRemainder(whole);
        return share[0].longValue() + share[1].signum();
    }
}
