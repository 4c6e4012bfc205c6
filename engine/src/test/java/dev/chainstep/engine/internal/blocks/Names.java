package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.Answer;
import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.Suite;
import java.util.List;

/** A registry in which the first claim of a name wins. */
record Names(long height, IdMap<Long> owners) {
    record Config(int window) {}

    record TxId(long value) implements Id {}

    record Claim(TxId id, int name) implements Hashed {}

    static final Model<Config, Names> MODEL = RuleModel.named(
                    "names", Config.class, config -> new Names(0, IdMap.empty()))
            .withRule(
                    Claim.class,
                    (names, claim) -> names.owners.contains(claim.name)
                            ? Answer.rejected("taken")
                            : Answer.ok(new Names(names.height, names.owners.put(claim.name, claim.id.value))))
            .withKeys(View.key("height", Names::height))
            .withKeys(View.each(Names::owners, View.key("owner/*", id -> id)));

    static final Suite<Config, Names> SUITE = Suite.of(MODEL, draw -> new Config(draw.between(1, 4)))
            .withAction("claim", (names, draw) -> new Claim(new TxId(0), draw.below(40)))
            .withSteps(30)
            .withBlocks(blocks -> blocks.withWindow(Config::window)
                    .withRule((names, block, height) -> new Names(height, names.owners))
                    .withHistory(
                            IdMap.empty(), Names::waiting, View.each(all -> all, View.key("waiting/*", how -> how))));

    private static IdMap<String> waiting(IdMap<String> before, Names tip, List<Operation> offBranch) {
        IdMap<String> waiting = IdMap.empty();
        for (Operation transaction : offBranch) {
            Claim claim = (Claim) transaction;
            waiting = waiting.put(claim.id, tip.owners.contains(claim.name) ? "dead" : "pending");
        }
        return waiting;
    }
}
