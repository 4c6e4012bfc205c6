package example;

import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import example.Coins.*;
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

        default boolean rivals(Tx other) {
            return !equals(other) && inputs().exists(other.inputs()::contains);
        }
    }

    record Pay(Coin id, Foreign from) implements Tx {}

    record Spend(Coin id, @Range(minSize = 1, maxSize = 2) Set<Coin> coins, boolean change) implements Tx {}

    static final Coins NONE = new Coins(List.of(), IdMap.empty());
    static final Model<Config, Coins> MODEL = RuleModel.named("wallet", Config.class, config -> NONE)
            .withRule(Pay.class, Coins::apply)
            .withRule(Spend.class, Coins::apply)
            .withKeys(View.each(Coins::depths, View.key("depth/*", depth -> depth)));

    Answer<Coins> apply(Tx tx) {
        if (txs.exists(tx::rivals)) return Answer.rejected("double-spend");
        if (tx instanceof Spend s && !unspent(txs).containsAll(s.coins)) return Answer.rejected("no-such-coin");
        return Answer.ok(new Coins(txs.prepend(tx), depths.put(tx.id(), 1L)));
    }

    static Set<Id> unspent(List<Tx> txs) {
        var paying = txs.filter(tx -> !(tx instanceof Spend s) || s.change);
        return HashSet.ofAll(paying.map(Tx::id)).removeAll(txs.flatMap(Tx::inputs));
    }

    /** What the best branch does not decide. As bitcoinj says, a dead transaction stays dead until it confirms. */
    record Pool(List<Tx> dead, List<Tx> pending, Set<Id> spendable) {
        static final View<Pool> KEYS = View.all(
                View.eachEntry(p -> p.pending.toMap(tx -> tx.id().value(), tx -> true), View.key("pending/*", y -> y)),
                View.eachEntry(p -> p.spendable.toMap(Id::value, coin -> true), View.key("spendable/*", y -> y)));

        Pool next(Coins tip, java.util.List<Operation> offBranch) {
            List<Tx> killed = List.of(), alive = List.of();
            for (Tx tx : List.ofAll(offBranch).map(Tx.class::cast)) {
                boolean orphaned = killed.map(Tx::id).exists(tx.inputs()::contains);
                if (orphaned || dead.contains(tx) || tip.txs.exists(tx::rivals)) killed = killed.prepend(tx);
                else alive = alive.prepend(tx);
            }
            return new Pool(killed, alive, unspent(tip.txs.prependAll(alive)));
        }
    }
}

class WalletTest {
    Suite<Config, Coins> suite = Suite.ofConfig(Coins.MODEL, new Config())
            .withBlocks(blocks -> blocks.withWindow(config -> 3)
                    .withRule((c, id, h) -> new Coins(c.txs(), c.depths().mapValues(d -> d + 1)))
                    .withHistory(new Pool(List.of(), List.of(), HashSet.of()), Pool::next, Pool.KEYS))
            .withSut(WalletSut::new);

    @net.jqwik.api.Example
    void bitcoinjFollowsTheChainButForItsKnownDefects() {
        if (System.getProperty("replay") != null) suite.replay(java.nio.file.Path.of(System.getProperty("replay")));
        avoid("rival-spends-of-a-young-coin", (seen, tx, young) -> young && seen.exists(tx::rivals));
        avoid("whole-spend-of-a-contested-coin", (seen, tx, young) -> !tx.change() && contested(seen, tx, false));
        avoid("contested-spend-of-two-coins", (seen, tx, young) -> tx.coins().size() > 1 && contested(seen, tx, true));
        suite.withSteps(30).check(RunOptions.defaults().withTraces(300).keepingGoing());
    }

    /** Steers round a spend, given all that the wallet has seen and whether a coin of it is young. */
    void avoid(String defect, io.vavr.Function3<List<Tx>, Spend, Boolean, Boolean> isMet) {
        if (Boolean.getBoolean("defects")) return;
        suite = suite.withBlocks(blocks -> blocks.withKnown(defect, (tip, offBranch) -> {
            List<Tx> seen = List.ofAll(offBranch).map(Tx.class::cast).appendAll(tip.txs());
            var old = tip.txs().map(Tx::id).filter(id -> tip.depths().get(id) >= 6);
            return seen.exists(tx -> tx instanceof Spend s && isMet.apply(seen, s, !old.containsAll(s.coins())));
        }));
    }

    /** Whether an ancestor has a rival, or optionally the transaction itself. */
    static boolean contested(List<Tx> seen, Tx tx, boolean itself) {
        return seen.exists(t -> (itself && tx.rivals(t)) || (tx.inputs().contains(t.id()) && contested(seen, t, true)));
    }
}
