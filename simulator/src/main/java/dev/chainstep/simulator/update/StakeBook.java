package dev.chainstep.simulator.update;

import dev.chainstep.model.update.Role;
import dev.chainstep.simulator.internal.node.Table;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** One role's stake. The amounts are stored, and their total is kept in memory. */
final class StakeBook {
    /** Up to here a {@code float} holds every integer. */
    private static final long FLOAT_EXACT = 1 << 24;

    private final Host host;
    private final Table<Long> amounts;
    private final BigInteger thresholdParts;
    private final BigInteger thresholdWhole;
    private long total;

    // The last threshold that was worked out, and of which total.
    private long threshold;
    private long thresholdTotal;

    StakeBook(Host host, Role role) {
        this.host = host;
        amounts = new Table<>(host.journal());
        host.config().stake().of(role).forEachEntry(amounts::put);
        BigFraction ratio = host.config().adversarialStakeRatio();
        thresholdWhole = ratio.getDenominator().abs().shiftLeft(1);
        thresholdParts = ratio.getNumerator().abs().add(ratio.getDenominator().abs());
        reload();
    }

    long of(long who) {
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
        total = amounts.sum((who, amount) -> amount);
    }

    long threshold() {
        if (host.has(total < FLOAT_EXACT ? Fault.FLOAT_THRESHOLD_SMALL : Fault.FLOAT_THRESHOLD_LARGE)) {
            return (long)
                    Math.ceil(0.5f * (host.config().adversarialStakeRatio().floatValue() + 1) * (float) total);
        }
        if (thresholdTotal != total) {
            thresholdTotal = total;
            threshold = shareRoundedUp(thresholdParts, thresholdWhole);
        }
        return threshold;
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
