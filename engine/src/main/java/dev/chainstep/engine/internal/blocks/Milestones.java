package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.BlockOperation.Delivery;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Fold;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Step;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The labels by which a summary shows what the chain did to a follower. */
final class Milestones<C extends Record, S> {
    /** A run that never reaches it has tested empty blocks alone. */
    static final String TRANSACTION = "block-with-transactions";

    private final TreeModel<C, S> model;
    private final Fold<Option<Tree<S>>> trees;

    Milestones(TreeModel<C, S> model) {
        this.model = model;
        trees = Fold.from(
                Option.none(),
                (tree, step) -> Option.some(requireNonNull(model.follow(orGenesis(tree, step), step.operation()))));
    }

    Vector<Label> labels() {
        Vector<Label> labels = Vector.of(
                inBlock(TRANSACTION, any -> true),
                of("reorg", (before, after) -> !before.tip().isOnBranchOf(after.tip())),
                of("tie", (before, after) -> after.longest().size() > 1),
                of("switch-back", this::switchesBack),
                of("transaction-mined-again", this::minesAgain));
        return labels.appendAll(Vector.ofAll(model.transactionNames())
                .map(name -> inBlock("mined-" + name, transaction -> name.equals(Operation.nameOf(transaction)))));
    }

    private boolean switchesBack(Tree<S> before, Tree<S> after) {
        return after.tip()
                .since(after.tip().forkPoint(before.tip()))
                .exists(node -> before.nodes().contains(node.id())
                        && (model.rolls() || node.id() < before.tip().id()));
    }

    private boolean minesAgain(Tree<S> before, Tree<S> after) {
        return after.tip()
                .since(after.tip().forkPoint(before.tip()))
                .flatMap(node -> node.block().transactions())
                .exists(before.seen()::hasHashOf);
    }

    private Label of(String name, BiPredicate<Tree<S>, Tree<S>> reached) {
        return Label.of(
                name, step -> reached.test(orGenesis(step.before(trees), step), orGenesis(step.after(trees), step)));
    }

    private static Label inBlock(String name, Predicate<Operation> wanted) {
        return Label.of(
                name,
                step -> step.operation() instanceof Delivery delivery
                        && delivery.block().transactions().stream().anyMatch(wanted));
    }

    private Tree<S> orGenesis(Option<Tree<S>> tree, Step step) {
        return tree.getOrElse(() -> model.initial(step.config(model.configType())));
    }
}
