package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Does what made a collection grow again and again, perhaps under new names, to fill what has a capacity. */
final class Filler<S> {
    /** One step in so many is its own. */
    private static final int SHARE = 16;

    private static final int MOST_STEPS = 270;
    private static final int SOME_STEPS = 40;
    private static final int LONGEST_ROUND = 6;
    private static final int NAMES_TRIED = 2;

    private final Executor<S> executor;
    private final Draw draw;
    private long spent;

    Filler(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    /** Goes on from a step that made a count higher than ever; false if there is none, or it is not time for one. */
    boolean fillNew() {
        Node<S> end = spent < executor.spent() / SHARE ? executor.archive.grown.poll() : null;
        if (end == null || end.input().action() == executor.world.clock()) {
            return false;
        }
        long before = executor.spent();
        List<Node<S>> path = end.path();
        List<Choice> names = draw.shuffled(
                end.input().choices().stream().filter(Filler::isName).toList());
        for (Choice name : names.subList(0, Math.min(NAMES_TRIED, names.size()))) {
            fill(path, roundOf(path, name), name);
        }
        fill(path, List.of(end), null);
        spent += executor.spent() - before;
        return true;
    }

    /** Keeps nothing until a step shows something new, since long traces are dear. */
    private void fill(List<Node<S>> path, List<Node<S>> round, @Nullable Choice name) {
        Node<S> kept = path.get(path.size() - 1);
        Node<S> at = kept;
        IntFunction<UnaryOperator<Input>> renamings = renamings(path, name);
        for (int times = 0; at.depth < MOST_STEPS; times++) {
            UnaryOperator<Input> renaming = renamings.apply(times);
            for (Node<S> step : round) {
                at = executor.attempt(at, renaming.apply(step.input()));
                if (at != null && executor.archive.isPromising(at, executor.signals)) {
                    at = kept = executor.append(kept, at.path().subList(kept.depth + 1, at.depth + 1));
                }
                if (at == null || !at.moved || times == MOST_STEPS || executor.isOver()) {
                    return;
                }
            }
        }
        // The model has no limit here, but a SUT may.
        if (kept.depth < SOME_STEPS / 2 && draw.oneIn(3)) {
            executor.append(kept, at.path().subList(kept.depth + 1, kept.depth + SOME_STEPS));
        }
    }

    /** What was done to one entity, with the waits between; the last step alone if that is much. */
    private List<Node<S>> roundOf(List<Node<S>> path, Choice name) {
        List<Node<S>> round = new ArrayList<>();
        for (Node<S> step : path.subList(1, path.size())) {
            boolean isWait = !round.isEmpty() && step.input().action() == executor.world.clock();
            if (step.moved && (isWait || step.input().mentions(name))) {
                round.add(step);
            }
        }
        return round.isEmpty() || round.size() > LONGEST_ROUND ? path.subList(path.size() - 1, path.size()) : round;
    }

    /** The last steps a few times more, all kept, since a SUT may have a capacity that the model lacks. */
    Node<S> repeat(List<Node<S>> path) {
        Node<S> at = path.get(path.size() - 1);
        List<Node<S>> last =
                path.subList(path.size() - Math.min(at.depth, draw.oneIn(2) ? 1 : 1 + draw.below(3)), path.size());
        List<Choice> choices = last.get(0).input().choices();
        IntFunction<UnaryOperator<Input>> renamings = renamings(path, choices.isEmpty() ? null : draw.oneOf(choices));
        for (int times = 0, most = 2 + draw.below(4 + at.depth);
                times < most && at.moved && at.depth < executor.longest;
                times++) {
            UnaryOperator<Input> renaming = renamings.apply(times);
            for (Node<S> step : last) {
                at = executor.append(at, renaming.apply(step.input()));
            }
        }
        return at;
    }

    /** For each round, what puts a new name in the place of this one. */
    private static IntFunction<UnaryOperator<Input>> renamings(List<? extends Node<?>> path, @Nullable Choice name) {
        if (name == null || !isName(name)) {
            return times -> same -> same;
        }
        boolean isText = name.domain().isWord() && Texts.isText(name.value());
        BigInteger first = unused(path, name.domain());
        return times -> {
            BigInteger unused =
                    isText ? Texts.encode("n" + (path.size() + times)) : first.add(BigInteger.valueOf(times));
            return input -> input.renaming(name, unused);
        };
    }

    private static boolean isName(Choice choice) {
        return choice.domain().kind() == Domain.Kind.ID || choice.domain().kind() == Domain.Kind.TOKEN;
    }

    static BigInteger unused(List<? extends Node<?>> path, Domain domain) {
        BigInteger highest = domain.least();
        for (Node<?> step : path) {
            for (Choice choice : step.input().choices()) {
                highest = choice.domain().pool().equals(domain.pool()) ? highest.max(choice.value()) : highest;
            }
        }
        return highest.add(BigInteger.ONE);
    }
}
