package dev.chainstep.properties.boundary;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.rules.Account;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.model.boundary.rules.Pool;
import dev.chainstep.properties.Draw;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Draws ids and shard counts. */
final class Picks {
    private Picks() {}

    /** An id from any shard: often at a shard's edge, and sometimes above 255, where key bytes repeat. */
    static AccountId anyAccount(Draw draw) {
        long keyByte =
                draw.oneIn(3) ? draw.among(0, 1, 63, 64, 127, 128, 191, 192, 255) : draw.below(Limits.MAX_SHARDS);
        return new AccountId(keyByte + (draw.oneIn(8) ? (long) Limits.MAX_SHARDS * draw.between(1, 3) : 0));
    }

    /** Mostly an account that the ledger knows. */
    static AccountId account(Ledger ledger, Draw draw) {
        return ledger.accounts().isEmpty() || draw.oneIn(12)
                ? anyAccount(draw)
                : new AccountId(draw.oneOf(ledger.accounts()).id());
    }

    /** Mostly an account for which the condition holds, if a few tries find one. */
    static AccountId account(Ledger ledger, Draw draw, Predicate<Account> wanted) {
        return prefer(() -> account(ledger, draw), id -> wanted.test(ledger.account(id)));
    }

    static PoolId pool(Ledger ledger, Draw draw, Predicate<Pool> wanted) {
        return prefer(() -> new PoolId(mostlyKnown(ledger.pools(), draw)), id -> wanted.test(ledger.pool(id)));
    }

    static long mostlyKnown(IdMap<?> known, Draw draw) {
        return known.isEmpty() || draw.oneIn(10)
                ? known.nextId()
                : draw.oneOf(known).id();
    }

    /** From a few ids, so that they come out of order and are used again. */
    static long fewIds(Draw draw) {
        return draw.below(8);
    }

    /** Small counts come more often, since they cost less and put more accounts into one shard. */
    static int shardCount(Draw draw) {
        return 1 << (draw.oneIn(8) ? draw.between(4, 8) : draw.below(4));
    }

    private static <T> T prefer(Supplier<T> candidates, Predicate<T> wanted) {
        T candidate = candidates.get();
        for (int retries = 2; retries > 0 && !wanted.test(candidate); retries--) {
            candidate = candidates.get();
        }
        return candidate;
    }
}
