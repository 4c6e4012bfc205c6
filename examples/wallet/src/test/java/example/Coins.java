package example;

import dev.chainstep.model.*;
import io.vavr.collection.*;

/** The model: one rule for a transaction. Each makes at most one coin for the wallet, which its id names. */
record Coins(List<Tx> txs, IdMap<Long> depths) {
    record Config() {}

    record Coin(long value) implements Id {}

    record Foreign(long value) implements Id {}

    interface Tx extends BlockOperation.Hashed {
        default Set<Id> inputs() {
            return this instanceof Spend s ? HashSet.ofAll(s.coins) : HashSet.of(((Pay) this).from);
        }

        default boolean paysUs() {
            return !(this instanceof Spend s) || s.change;
        }

        default boolean spends(Tx parent) {
            return inputs().contains(parent.id());
        }

        default boolean rivals(Tx other) {
            return !equals(other) && inputs().exists(other.inputs()::contains);
        }
    }

    record Pay(Coin id, Foreign from) implements Tx {}

    record Spend(Coin id, @Range(minSize = 1, maxSize = 2) Set<Coin> coins, boolean change) implements Tx {}

    static final Model<Config, Coins> MODEL = RuleModel.named(
                    "wallet", Config.class, c -> new Coins(List.of(), IdMap.empty()))
            .withRule(Pay.class, Coins::apply)
            .withRule(Spend.class, Coins::apply)
            .withKeys(View.each(Coins::depths, View.key("depth/*", depth -> depth)));

    Answer<Coins> apply(Tx tx) {
        if (txs.exists(tx::rivals)) return Answer.rejected("double-spend");
        if (tx instanceof Spend s && !unspent(txs).containsAll(s.coins)) return Answer.rejected("no-such-coin");
        return Answer.ok(new Coins(txs.prepend(tx), depths.put(tx.id(), 1L)));
    }

    static Set<Id> unspent(List<Tx> txs) {
        return txs.filter(Tx::paysUs).map(Tx::id).toSet().removeAll(txs.flatMap(Tx::inputs));
    }

    /** What the best branch does not decide. As bitcoinj says, a dead transaction stays dead until it confirms. */
    record Pool(List<Tx> dead, List<Tx> pending, Set<Id> spendable) {
        static final View<Pool> KEYS = View.all(
                View.eachEntry(p -> p.pending.toMap(tx -> tx.id().value(), tx -> true), View.key("pending/*", y -> y)),
                View.eachEntry(p -> p.spendable.toMap(Id::value, coin -> true), View.key("spendable/*", y -> y)));

        Pool next(Coins tip, java.util.List<Operation> offBranch) {
            List<Tx> killed = List.of(), alive = List.of();
            for (Tx tx : List.ofAll(offBranch).map(Tx.class::cast)) {
                if (dead.contains(tx) || tip.txs.exists(tx::rivals) || killed.exists(tx::spends))
                    killed = killed.prepend(tx);
                else alive = alive.prepend(tx);
            }
            return new Pool(killed, alive, unspent(tip.txs.prependAll(alive)));
        }
    }
}
