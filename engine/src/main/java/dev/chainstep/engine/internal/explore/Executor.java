package dev.chainstep.engine.internal.explore;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.Draw;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tries steps on the world, counts their cost, and enters those that are kept in the archive. */
final class Executor<S> {
    private static final int NUMBERS_IN_A_NODE = 24;

    /** A feature that was seen more often is not in doubt. */
    private static final int DOUBTFUL_HITS = 64;

    final World<S> world;
    final Archive<S> archive;
    final Draw draw;

    /** Those of the step that was tried last. */
    final Signals signals = new Signals();

    /** No trace grows longer. */
    final int longest;

    /** Steps that showed a new major feature, until the climber has looked at them. */
    final Queue<Node<S>> discoveries = new ArrayDeque<>();

    private final BooleanSupplier isOver;
    private long spent;
    private long spentAtLastFind;

    Executor(World<S> world, Draw draw, int longest, BooleanSupplier isOver) {
        this.isOver = isOver;
        this.world = world;
        this.draw = draw;
        this.longest = longest;
        archive = new Archive<>(draw);
    }

    long spent() {
        return spent;
    }

    /** What it had spent when it last found a major feature. */
    long spentAtLastFind() {
        return spentAtLastFind;
    }

    boolean mayGoOn(long until) {
        return spent < until && !isOver();
    }

    boolean isOver() {
        return isOver.getAsBoolean();
    }

    /** Tries a step after a node, or a config after none. Null if there is no such step. */
    @Nullable
    Node<S> attempt(@Nullable Node<S> at, int action, Choices source) {
        List<Choice> made = new ArrayList<>();
        Choices recorded = domain -> {
            Choice choice = new Choice(domain, source.draw(domain));
            made.add(choice);
            return choice.value();
        };
        signals.clear();
        try {
            World.Step<S> step = at == null
                    ? start(recorded)
                    : at.depth < longest ? world.attempt(at.state(), action, recorded, signals) : null;
            Node<S> node = step == null ? null : new Node<>(at, new Input(action, made), step, signals.furtherSteps());
            if (node != null && action != world.clock()) {
                History.describeUse(node, signals);
            }
            return node;
        } catch (Signals.TooLong e) {
            return null;
        } finally {
            spent += signals.cost();
        }
    }

    /** Tries the same choices, perhaps in another state. */
    @Nullable
    Node<S> attempt(@Nullable Node<S> at, Input input) {
        return attempt(at, input.action(), input.replay(fresh(at)));
    }

    /** Tries an old step again. If it ends otherwise, it may have to repeat a new value, as a revelation does that of its commitment. */
    @Nullable
    Node<S> retry(Node<S> at, Node<S> old, UnaryOperator<Input> renaming) {
        Node<S> again = attempt(at, old.input());
        Input renamed = again == null || again.kind == old.kind ? old.input() : renaming.apply(old.input());
        return renamed == old.input() ? again : attempt(at, renamed);
    }

    Choices fresh(@Nullable Node<S> at) {
        return at == null ? new Guesses(draw) : new Pools<>(draw, at);
    }

    /** Keeps the step that was tried last. */
    Node<S> keep(Node<S> node) {
        if (node.parent != null) {
            world.describe(node.parent.state(), node.state(), signals);
            History.describe(node, signals);
        }
        node.values = signals.values();
        node.bulk = signals.bulk() + (2 * node.input().choices().size() + node.values.size()) / NUMBERS_IN_A_NODE;
        if (node.parent != null) {
            long finds = archive.majorFinds();
            archive.record(node, signals);
            if (archive.majorFinds() > finds) {
                discoveries.add(node);
                spentAtLastFind = spent;
            }
        }
        return node;
    }

    /** Drops a feature that its own step no longer shows, such as a change between two texts that are no longer told apart. It would stay the rarest. */
    boolean isStillShown(Feature<S> feature) {
        int hits = feature.hits;
        Node<S> end = feature.shortest;
        if (end != null && end.parent != null && feature.rank.isRepeated() && hits < DOUBTFUL_HITS) {
            append(end.parent, end.input());
            if (feature.hits == hits) {
                archive.shelf.giveUp(feature);
                return false;
            }
        }
        return true;
    }

    /** Tries and keeps a step, or stays where it is. */
    @CanIgnoreReturnValue
    Node<S> append(Node<S> at, Input input) {
        Node<S> next = attempt(at, input);
        return next == null ? at : keep(next);
    }

    Node<S> append(Node<S> from, List<Node<S>> steps) {
        return replay(from, Lists.transform(steps, Node::input));
    }

    Node<S> replay(Node<S> from, List<Input> inputs) {
        Node<S> at = from;
        for (Input input : inputs) {
            at = append(at, input);
        }
        return at;
    }

    private World.@Nullable Step<S> start(Choices choices) {
        S state = world.start(choices, signals);
        return state == null ? null : new World.Step<>(state, 0, true);
    }
}
