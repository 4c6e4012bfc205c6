package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.SecondRun.Variant;
import dev.chainstep.properties.invariant.Step;
import io.vavr.Function1;
import io.vavr.collection.Vector;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The properties of a follower that need no model: the way to a branch does not show in the keys that it decides. */
final class Agreement<C extends Record, S> {
    /**
     * A first run, up to its last step at which the SUT had one right tip.
     *
     * @param lastAt for each block, the last step after which it was that tip
     */
    private record Past<S>(Tree<S> genesis, Tree<S> end, Map<Long, Step> lastAt) {}

    private final TreeModel<C, S> model;
    private final List<KeyPattern> historyKeys;
    private final Vector<KnownDefect<Tree<S>>> known;

    Agreement(TreeModel<C, S> model, List<KeyPattern> historyKeys, Vector<KnownDefect<Tree<S>>> known) {
        this.known = known;
        this.model = model;
        this.historyKeys = historyKeys;
    }

    Vector<SecondRun> properties() {
        return Vector.of(
                property(
                        "R1",
                        "After any history, the SUT agrees with a fresh one that saw only the winning branch.",
                        this::winnerAlone),
                property(
                        "R2",
                        "Two instances that get the same blocks in different orders agree once one branch is longest.",
                        inOrder("with the blocks by height, the latest first", Agreement::byHeight)),
                property(
                        "R3",
                        "An instance that was kept on another branch agrees with the rest once it has joined them.",
                        inOrder("that follows each losing branch to its end first", Agreement::losersFirst)));
    }

    private SecondRun property(String id, String statement, BiConsumer<Past<S>, Variant> plan) {
        return SecondRun.named(id, statement, (first, second) -> plan.accept(pastOf(first), second))
                .comparingOnly(this::isOfBranch);
    }

    private Past<S> pastOf(Branch first) {
        Tree<S> genesis = model.initial(model.configType().cast(first.config()));
        Map<Long, Step> lastAt = new HashMap<>(Map.of(BlockOperation.GENESIS, first.genesis()));
        Tree<S> tree = genesis;
        Tree<S> end = genesis;
        for (Step step : first.steps()) {
            boolean hurried = tree.hurried();
            tree = requireNonNull(model.follow(tree, step.operation()));
            if (!hurried && !tree.hurried() && (model.rolls() || tree.longest().size() == 1)) {
                end = tree;
                lastAt.put(tree.tip().id(), step);
            }
        }
        return new Past<>(genesis, end, lastAt);
    }

    private void winnerAlone(Past<S> past, Variant second) {
        second.describe("of the winning branch alone");
        compareAt(past.genesis.tip(), past, second);
        Route<S> route = new Route<>(model, past.genesis, known);
        for (Node<S> node : past.end.tip().since(past.genesis.tip()).takeWhile(next -> route.deliver(next.block()))) {
            second.perform(model.delivery(node.block()));
            compareAt(node, past, second);
        }
    }

    private BiConsumer<Past<S>, Variant> inOrder(String how, Function<Tree<S>, Vector<Node<S>>> order) {
        return (past, second) -> {
            Node<S> tip = past.end.tip();
            Route<S> route = new Route<>(model, past.genesis, known);
            boolean forked = past.end.nodes().size() > tip.height() + 1;
            if (forked) {
                // A block that this order would put on too deep a fork, or into a known defect, is left out.
                order.apply(past.end).forEach(node -> route.deliver(node.block()));
                Node<S> same = route.tree().nodes().get(tip.id());
                if (same != null && (!model.rolls() || route.rollTo(same))) {
                    second.describe(how);
                    route.steps().forEach(second::perform);
                    compareAt(tip, past, second);
                }
            }
        };
    }

    private static <S> Vector<Node<S>> byHeight(Tree<S> tree) {
        return blocksOf(tree).reverse().sortBy(Node::height);
    }

    private static <S> Vector<Node<S>> losersFirst(Tree<S> tree) {
        Function1<Node<S>, Long> leftAt = Function1.<Node<S>, Long>of(
                        node -> node.forkPoint(tree.tip()).height())
                .memoized();
        return blocksOf(tree).sorted(Comparator.comparing(leftAt).thenComparing(Node::height));
    }

    private static <S> Vector<Node<S>> blocksOf(Tree<S> tree) {
        return Vector.ofAll(tree.nodes().values()).tail();
    }

    private void compareAt(Node<S> tip, Past<S> past, Variant second) {
        Step step = past.lastAt.get(tip.id());
        if (step != null) {
            second.expectSameAs(step);
        }
    }

    private boolean isOfBranch(Key key) {
        return historyKeys.stream().noneMatch(pattern -> pattern.matches(key));
    }
}
