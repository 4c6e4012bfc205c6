package example;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.View;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.sut.process.ProcessSut;
import example.Tokens.Config;
import java.time.Duration;
import net.jqwik.api.Example;

public class IndexerTest implements SystemProvider {
    @Override
    public Suite<Config, Tokens> suite() {
        return Suite.of(Tokens.MODEL, draw -> new Config(draw.between(1, 6)))
                .withBlocks(blocks -> blocks.withWindow(Config::window)
                        .withRule((tokens, block, height) -> new Tokens(height, tokens.balances(), tokens.minedAt()))
                        .withHistory(IdMap.empty(), Tokens::pending, View.each(p -> p, View.key("pending/*", p -> p))))
                .withSteps(40);
    }

    @Example
    void theIndexerFollowsTheChain() {
        suite().withSut(ProcessSut.factory(Tokens.MODEL, "python3 indexer.py", Duration.ofSeconds(10)))
                .check(RunOptions.defaults().withTraces(50));
    }
}
