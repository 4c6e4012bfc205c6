package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.BlockRules;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.KnownDefect;
import io.vavr.collection.Vector;
import java.util.Objects;
import java.util.function.BiPredicate;

/** The user's conditions for known defects, as conditions on the steps of a follower. */
final class KnownDefects {
    private KnownDefects() {}

    static <S> Blueprint.Defects<Tree<S>> lift(
            Blueprint.Defects<S> ofTransactions, Vector<BlockRules.Known<S>> ofBlocks, TreeModel<?, S> model) {
        return new Blueprint.Defects<>(
                ofTransactions.offered().map(defect -> lift(defect, model)),
                ofTransactions
                        .known()
                        .map(defect -> lift(defect, model))
                        .appendAll(ofBlocks.map(known -> after(
                                known.name(),
                                model,
                                (before, tree) -> known.isMetBy()
                                        .test(tree.tip().state(), tree.seen().offBranch(tree.tip()))))));
    }

    /** Met by a step that brings a transaction that meets it. */
    private static <S> KnownDefect<Tree<S>> lift(KnownDefect<S> defect, TreeModel<?, S> model) {
        KnownDefect<Tree<S>> inBlock = after(
                defect.name(),
                model,
                (before, tree) -> Vector.ofAll(tree.nodes().values())
                        .exists(node -> !before.nodes().contains(node.id()) && isMetIn(node, defect, model)));
        return new KnownDefect<>(
                defect.name(),
                (tree, step) -> step instanceof BlockOperation.Announce announce
                        ? defect.isMetBy().test(tree.tip().state(), announce.transaction())
                        : inBlock.isMetBy().test(tree, step));
    }

    private static <S> boolean isMetIn(Node<S> node, KnownDefect<S> defect, TreeModel<?, S> model) {
        S state = model.begin(node.back(1), node.id());
        for (Operation transaction : node.block().transactions()) {
            if (defect.isMetBy().test(state, transaction)) {
                return true;
            }
            state = Objects.requireNonNull(model.after(state, transaction));
        }
        return false;
    }

    private static <S> KnownDefect<Tree<S>> after(
            String name, TreeModel<?, S> model, BiPredicate<Tree<S>, Tree<S>> beforeAndAfter) {
        return new KnownDefect<>(
                name, (tree, step) -> model.outcomes(tree, step).exists(next -> beforeAndAfter.test(tree, next)));
    }
}
