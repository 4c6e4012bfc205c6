package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.properties.BlockRules;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Support;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/** Derives the suite that tests a follower of blocks from the user's suite, whose steps are single transactions. */
public final class Followers<C extends Record, S> {
    /** A block holds several transactions, and most faults of a follower need few blocks. */
    private static final int STEPS = 60;

    private final Blueprint<C, S> suite;
    private final Support support;
    private final BlockRules<C, S> rules;
    private final TreeModel<C, S> model;

    private Followers(Blueprint<C, S> suite, Support support) {
        if (support.follows() == null && !support.rollback()) {
            throw new BadInputException("the SUT cannot be sent blocks: it says neither that it follows them"
                    + " (Support.following, or \"follows\") nor that it can roll back");
        }
        this.suite = suite;
        this.support = support;
        rules = Objects.requireNonNullElse(suite.blocks(), BlockRules.none());
        model = new TreeModel<>(
                suite.model(),
                rules,
                Objects.requireNonNullElse(support.follows(), Following.ROLLS),
                suite.hasDeepForks());
    }

    /** For a SUT with this support. One that does not follow blocks is made to, by its rollbacks. */
    public static <C extends Record, S> Blueprint<C, ?> derive(Blueprint<C, S> suite, Support support) {
        return new Followers<>(suite, support).blueprint();
    }

    private Blueprint<C, Tree<S>> blueprint() {
        Blueprint.Defects<Tree<S>> defects = KnownDefects.lift(suite.defects(), rules.known(), model);
        return new Blueprint<>(
                model,
                suite.configs(),
                generation(),
                judging(defects),
                defects,
                Adapters.around(suite, support, model.following()),
                new Shortcuts<>() {},
                Narrator.SILENT,
                null);
    }

    private Blueprint.Generation<Tree<S>> generation() {
        Blueprint.Generation<S> own = suite.generation();
        Miner<S> miner = new Miner<>(model, support::takes, new UserActions<>(own));
        Weather weather = own.weather().withRestarts(own.weather().restarts() && support.restart());
        return new Blueprint.Generation<>(
                flow -> open(flow, miner),
                new Forks<>(model, miner, weather).actions(),
                Vector.empty(),
                OptionalInt.of(own.steps().orElse(STEPS)),
                weather.withMempool(false),
                own.swarm());
    }

    /** The user's opening is the first block. */
    private void open(Flow<Tree<S>> flow, Miner<S> miner) {
        Tree<S> tree = flow.state();
        Block first = miner.mine(
                tree, tree.tip(), draft -> suite.generation().opening().accept(new Flow<>(draft, flow.draw())));
        if (!first.transactions().isEmpty()) {
            flow.perform(model.delivery(first));
        }
    }

    private Blueprint.Judging judging(Blueprint.Defects<Tree<S>> defects) {
        Blueprint.Judging own = suite.judging();
        Vector<SecondRun> agreement = new Agreement<>(
                        model,
                        rules.history() == null
                                ? List.of()
                                : rules.history().keys().patterns(),
                        defects.known())
                .properties();
        // These would take a reorg for a breach. They stay by name, so that the summary calls them unchecked.
        Vector<Requirement> ofTransactions = Vector.ofAll(suite.statements().entrySet())
                .filter(each -> !List.of(own.modelProperty(), SecondRun.ROLLBACK.id(), SecondRun.RESTART.id())
                        .contains(each.getKey()))
                .map(each ->
                        Requirement.named(each.getKey(), each.getValue()).atStart((step, check) -> check.unchecked()));
        return new Blueprint.Judging(
                rules.requirements().appendAll(ofTransactions),
                own.secondRuns()
                        .filter(property -> property.id().equals(SecondRun.RESTART.id()))
                        .appendAll(agreement.map(property -> property.sampledEvery(own.comparesWithModel() ? 8 : 1))),
                new Milestones<>(model).labels(),
                own.demanded().append(Milestones.TRANSACTION),
                own.modelProperty(),
                own.comparesWithModel());
    }
}
