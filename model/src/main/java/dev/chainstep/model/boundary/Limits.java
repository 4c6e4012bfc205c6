package dev.chainstep.model.boundary;

import static com.google.common.base.Preconditions.checkArgument;

import io.vavr.control.Option;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The largest inputs that the ledger takes, all far above those of a real chain, and the checks of each range. */
public final class Limits {
    public static final int MAX_ACCOUNTS = 5_000_000;
    public static final int MAX_POOLS = 100_000;
    public static final int MAX_OWNERS = 10_000;
    public static final int MAX_CRASHES = 10_000;

    /** For the first epoch, spans of epochs and block counts, so that no sum of them overflows. */
    public static final long MAX_COUNT = 10_000_000_000L;

    public static final int MIN_PROTOCOL = 2;
    public static final int MAX_PROTOCOL = 10;

    /** The number of key bytes, which every shard count divides. */
    public static final int MAX_SHARDS = 256;

    private Limits() {}

    static void count(String name, long value) {
        checkArgument(value >= 0 && value <= MAX_COUNT, "%s must lie in 0..%s, not %s", name, MAX_COUNT, value);
    }

    static void notNegative(String name, long value) {
        checkArgument(value >= 0, "%s must be 0 or more, not %s", name, value);
    }

    static void notNegative(String name, Lovelace amount) {
        checkArgument(amount.value().signum() >= 0, "%s must be 0 or more, not %s", name, amount);
    }

    static void notNegative(String name, BigFraction ratio) {
        checkArgument(ratio.signum() >= 0, "%s must be 0 or more", name);
    }

    static void share(String name, BigFraction ratio) {
        checkArgument(ratio.signum() >= 0 && ratio.compareTo(BigFraction.ONE) <= 0, "%s must lie in 0..1", name);
    }

    static void protocol(int protocol) {
        checkArgument(
                protocol >= MIN_PROTOCOL && protocol <= MAX_PROTOCOL,
                "protocol must lie in %s..%s, not %s",
                MIN_PROTOCOL,
                MAX_PROTOCOL,
                protocol);
    }

    static void targetPools(long k) {
        checkArgument(k >= 1, "k must be 1 or more, not %s", k);
    }

    static void size(String name, List<?> items, int most) {
        checkArgument(items.size() <= most, "there may be at most %s %s, not %s", most, name, items.size());
    }

    static void pool(List<AccountId> owners, Lovelace pledge, Lovelace cost, BigFraction margin) {
        size("owners", owners, MAX_OWNERS);
        for (int i = 1; i < owners.size(); i++) {
            checkArgument(owners.get(i - 1).value() < owners.get(i).value(), "owners must ascend without repeats");
        }
        notNegative("pledge", pledge);
        notNegative("cost", cost);
        share("margin", margin);
    }

    static void unitRun(long epoch, Option<Long> shards, List<PlannedCrash> crashes) {
        notNegative("epoch", epoch);
        shards.forEach(count -> notNegative("shards", count));
        size("crashes", crashes, MAX_CRASHES);
    }
}
