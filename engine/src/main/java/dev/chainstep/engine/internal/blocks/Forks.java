package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Announce;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.Following;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;

/** The Actions of a chain: they grow the tree, and send its blocks as the SUT says that it takes them. */
final class Forks<S> {
    private static final int DEEPEST_FORK = 48;

    /** How many of the newest blocks may be built on or sent again. */
    private static final int RECENT = 12;

    private final TreeModel<?, S> model;
    private final Following following;
    private final Miner<S> miner;
    private final Weather weather;

    /** @param weather has restarts only if the SUT takes them */
    Forks(TreeModel<?, S> model, Miner<S> miner, Weather weather) {
        this.model = model;
        this.miner = miner;
        this.weather = weather;
        following = model.following();
    }

    Vector<WeightedAction<Tree<S>>> actions() {
        Vector<WeightedAction<Tree<S>>> actions = Vector.of(action("extend", 20, tree -> true, this::extend));
        if (weather.forks() != Weather.Forks.NONE) {
            actions = actions.append(action("fork", 6, tree -> true, this::fork))
                    .append(action("race", 6, tree -> !rivals(tree).isEmpty(), this::race));
        }
        if (following.announcements() && weather.mempool()) {
            actions = actions.append(action("announce", 24, tree -> true, this::announce));
        }
        return following.repeats()
                ? actions.append(action("repeat", 3, tree -> tree.nodes().size() > 1, this::repeat))
                : actions;
    }

    private void extend(Route<S> route, Draw draw) {
        boolean bursts = following.earlyBlocks() || following.lagMillis() > 0;
        grow(route, route.tree().tip(), bursts && draw.oneIn(5) ? draw.between(2, 3) : 1, draw);
    }

    /** A new branch, which falls short of the best, ties with it or overtakes it. */
    private void fork(Route<S> route, Draw draw) {
        Tree<S> tree = route.tree();
        // The edge of the window is where a record for undoing is pruned too early.
        boolean toTheEdge = draw.oneIn(model.windowOf(tree).isPresent() ? 4 : 16);
        long depth = Math.min(tree.tip().height(), toTheEdge ? DEEPEST_FORK : draw.among(1, 1, 1, 2, 2, 3, 4, 6));
        while (!mayLeaveFor(tree, tree.tip().back(depth))) {
            depth--;
        }
        Node<S> start = tree.tip().back(depth);
        if (model.rolls()) {
            route.rollTo(start);
        }
        grow(route, start, draw.among(model.rolls() ? 0L : 1L, depth, depth + 1, depth + 1), draw);
    }

    /** More blocks on a branch that lost or never led. */
    private void race(Route<S> route, Draw draw) {
        Node<S> rival = draw.oneOf(rivals(route.tree()));
        long behind = Math.max(0, route.tree().tip().height() - rival.height());
        grow(route, rival, draw.oneIn(3) ? 1 : behind + 1, draw);
    }

    private void announce(Route<S> route, Draw draw) {
        Operation transaction = miner.unmined(route.tree(), draw);
        if (transaction != null) {
            route.add(new Announce(transaction));
        }
    }

    private void repeat(Route<S> route, Draw draw) {
        Node<S> tip = route.tree().tip();
        Node<S> again = model.rolls() ? tip.back(draw.among(0, 0, 1, 2)) : draw.oneOf(recent(route.tree()));
        if (model.rolls() && (again.sent() == null || draw.oneIn(3))) {
            route.add(new RollBackward(tip.id(), tip.height()));
        } else {
            route.add(model.delivery(again.block()));
        }
    }

    private void grow(Route<S> route, Node<S> start, long blocks, Draw draw) {
        Node<S> parent = start;
        for (long i = 0; i < blocks; i++) {
            Block block = miner.mine(route.tree(), parent, draw);
            if (!route.deliver(block)) {
                return;
            }
            parent = requireNonNull(route.tree().nodes().get(block.id()));
        }
    }

    private boolean mayLeaveFor(Tree<S> tree, Node<S> other) {
        return model.mayBuildOn(tree, other)
                && (other.equals(tree.tip()) || model.isWithinWindow(tree, other.forkPoint(tree.tip())));
    }

    /** The ends of the other branches that can still win. */
    private Vector<Node<S>> rivals(Tree<S> tree) {
        Vector<Node<S>> recent = recent(tree);
        return recent.filter(node -> !node.equals(tree.tip())
                && !recent.exists(child -> node.equals(child.parent()))
                && !node.isOnBranchOf(tree.tip())
                && mayLeaveFor(tree, node));
    }

    private Vector<Node<S>> recent(Tree<S> tree) {
        int size = tree.nodes().size();
        return Vector.range(Math.max(1, size - RECENT), size).map(tree.nodes()::valueAt);
    }

    private WeightedAction<Tree<S>> action(
            String name, int weight, Predicate<Tree<S>> enabled, BiConsumer<Route<S>, Draw> plan) {
        return new WeightedAction<>(
                name, weight, Action.just(Transformer.noop()), flow -> enabled.test(flow.state()), flow -> {
                    Route<S> route = new Route<>(model, flow.state());
                    plan.accept(route, flow.draw());
                    send(route, flow);
                    return null;
                });
    }

    /** The steps may come out of order, with a restart between them, or faster than the SUT writes. */
    private void send(Route<S> route, Flow<Tree<S>> flow) {
        Draw draw = flow.draw();
        List<Operation> steps = route.steps();
        int restartAfter = -1;
        if (steps.size() > 1 && following.earlyBlocks() && draw.oneIn(3)) {
            // No restart falls among these, since a node need not store a block that it cannot place.
            steps = shuffled(route, flow);
        } else if (steps.size() > 1 && weather.restarts() && draw.oneIn(4)) {
            restartAfter = draw.below(steps.size() - 1);
        }
        int hurrying = following.lagMillis() > 0 ? draw.among(0, 0, 50, 100) : 0;
        for (int i = 0; i < steps.size(); i++) {
            boolean hurried = (hurrying > 0 && draw.percent(hurrying)) || showsNoProgress(steps.get(i), flow.state());
            if (hurried && !flow.state().hurried()) {
                flow.perform(new BlockOperation.Hurry());
            }
            if (!flow.perform(steps.get(i)).isOk()) {
                // It meets a known defect, and the rest builds on it.
                return;
            } else if (i == restartAfter) {
                flow.perform(new ChainOperation.Restart());
            }
        }
    }

    private List<Operation> shuffled(Route<S> route, Flow<Tree<S>> flow) {
        Route<S> shuffled = new Route<>(model, flow.state());
        LongFunction<Block> byId = id -> requireNonNull(route.tree().sent(id));
        return flow.draw().shuffled(route.steps()).stream()
                        .allMatch(step -> shuffled.deliver(((BlockOperation.Delivery) step).block(), byId))
                ? shuffled.steps()
                : route.steps();
    }

    /** After such a step, the id of the last block could be stale and yet right, and the whole lag would be waited. */
    private boolean showsNoProgress(Operation step, Tree<S> tree) {
        if (following.progress() != Following.Progress.BLOCK) {
            return false;
        }
        return step instanceof RollBackward back
                ? back.to() == tree.tip().id() || !tree.shown().tip().equals(tree.tip())
                : !(step instanceof BlockOperation.Delivery delivery)
                        || tree.sent(delivery.block().id()) != null;
    }
}
