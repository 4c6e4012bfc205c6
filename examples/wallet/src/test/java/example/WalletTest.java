package example;

import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import example.Coins.*;
import io.vavr.collection.*;
import java.util.function.BiPredicate;

public class WalletTest implements SystemProvider {
    static final Suite<Config, Coins> SUITE = Suite.ofConfig(Coins.MODEL, new Config())
            .withBlocks(blocks -> blocks.withWindow(config -> 3)
                    .withRule((coins, block, height) ->
                            new Coins(coins.txs(), coins.depths().mapValues(depth -> depth + 1)))
                    .withHistory(new Pool(List.of(), List.of(), HashSet.of()), Pool::next, Pool.KEYS))
            .withSteps(30)
            .withSut(WalletSut::new);

    static final Suite<Config, Coins> KNOWING = SUITE.withBlocks(blocks -> blocks.withKnown(
                    "rival-spends-of-a-young-coin", anySpend((seen, tx) -> seen.exists(tx::rivals), 6))
            .withKnown(
                    "whole-spend-of-a-contested-coin",
                    anySpend((seen, tx) -> !tx.change() && ofContested(seen, tx), 999))
            .withKnown(
                    "contested-spend-of-two-coins",
                    anySpend((seen, tx) -> tx.coins().size() > 1 && contested(seen, tx), 999)));

    public Suite<Config, Coins> suite() {
        return SUITE;
    }

    @net.jqwik.api.Example
    void bitcoinjFollowsTheChainButForItsKnownDefects() {
        if (System.getProperty("replay") != null) SUITE.replay(java.nio.file.Path.of(System.getProperty("replay")));
        else
            (Boolean.getBoolean("defects") ? SUITE : KNOWING)
                    .check(RunOptions.defaults().withTraces(300).keepingGoing());
    }

    /** Whether the wallet has seen such a spend, of a coin with fewer than so many confirmations. */
    static BiPredicate<Coins, java.util.List<Operation>> anySpend(BiPredicate<List<Tx>, Spend> test, int depth) {
        return (tip, offBranch) -> {
            List<Tx> seen = List.ofAll(offBranch).map(Tx.class::cast).appendAll(tip.txs());
            return seen.exists(tx -> tx instanceof Spend spend
                    && test.test(seen, spend)
                    && spend.coins().exists(coin -> tip.depths().getOrElse(coin.value(), 0L) < depth));
        };
    }

    static boolean contested(List<Tx> seen, Tx tx) {
        return seen.exists(tx::rivals) || ofContested(seen, tx);
    }

    static boolean ofContested(List<Tx> seen, Tx tx) {
        return seen.exists(from -> tx.spends(from) && contested(seen, from));
    }
}
