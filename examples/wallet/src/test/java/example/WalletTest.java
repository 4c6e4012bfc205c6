package example;

import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import example.Coins.*;
import io.vavr.collection.*;
import java.util.function.BiPredicate;

public class WalletTest implements SystemProvider {
    public Suite<Config, Coins> suite() {
        return Suite.ofConfig(Coins.MODEL, new Config()).withSut(WalletSut::new).withSteps(30).withBlocks(blocks -> blocks
                .withWindow(config -> 3)
                .withRule((coins, block, height) -> new Coins(coins.txs(), coins.depths().mapValues(depth -> depth + 1)))
                .withHistory(new Pool(List.of(), List.of(), HashSet.of()), Pool::next, Pool.KEYS));
    }

    @net.jqwik.api.Example
    void bitcoinjFollowsTheChainButForItsKnownDefects() {
        (Boolean.getBoolean("defects") ? suite() : withKnown()).check(RunOptions.defaults().keepingGoing());
    }

    Suite<Config, Coins> withKnown() { return suite().withBlocks(blocks -> blocks
                .withKnown("rival-spends-of-a-young-coin", (tip, off) -> anySpend(tip, off, (seen, tx) ->
                        seen.exists(tx::rivals) && tx.coins().exists(coin -> tip.depths().getOrElse(coin.value(), 0L) < 6)))
                .withKnown("whole-spend-of-a-contested-coin", (tip, off) -> anySpend(tip, off, (seen, tx) ->
                        !tx.change() && seen.exists(parent -> tx.spends(parent) && contested(seen, parent))))
                .withKnown("contested-spend-of-two-coins", (tip, off) -> anySpend(tip, off, (seen, tx) ->
                        tx.coins().size() > 1 && contested(seen, tx))));
    }

    static boolean anySpend(Coins tip, java.util.List<Operation> offBranch, BiPredicate<List<Tx>, Spend> test) {
        List<Tx> seen = List.ofAll(offBranch).map(Tx.class::cast).appendAll(tip.txs());
        return seen.exists(tx -> tx instanceof Spend spend && test.test(seen, spend));
    }

    static boolean contested(List<Tx> seen, Tx tx) {
        return seen.exists(other -> tx.rivals(other) || tx.spends(other) && contested(seen, other));
    }
}
