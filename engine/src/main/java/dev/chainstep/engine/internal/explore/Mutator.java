package dev.chainstep.engine.internal.explore;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Makes new traces of one from the archive. Each way takes the config's node and at least one step. */
final class Mutator<S> {
    private static final int SHORT_TAIL = 3;
    private static final int SOLVED_STEPS = 8;
    private static final int WIDE = 6;
    private static final int REFILLS = 24;

    /** Half of the mutations of a trace of this length try to shorten it. */
    private static final int HALF_THINNED = 50;

    private final Executor<S> executor;
    private final Walker<S> walker;
    private final Variations<S> variations;
    private final Solver<S> solver;
    private final Filler<S> filler;
    private final Draw draw;

    Mutator(Executor<S> executor, Walker<S> walker, Variations<S> variations, Solver<S> solver, Filler<S> filler) {
        this.executor = executor;
        this.walker = walker;
        this.variations = variations;
        this.solver = solver;
        this.filler = filler;
        draw = executor.draw;
    }

    @CanIgnoreReturnValue
    Node<S> mutate(Node<S> end) {
        List<Node<S>> path = end.path();
        int step = lateStepOf(end);
        boolean endsInRun = end.depth > 4
                && path.subList(end.depth - 3, end.depth).stream()
                        .allMatch(each -> each.moved && each.effect == end.effect);
        if (endsInRun && draw.oneIn(3)) {
            return walker.walk(filler.repeat(path), SHORT_TAIL);
        } else if (end.depth > 2 && draw.below(end.depth + HALF_THINNED) > HALF_THINNED) {
            return thin(path);
        } else if (!end.moved && end.depth > 2 && draw.percent(15)) {
            return solver.overcome(end);
        }

        return switch (draw.below(25)) {
            case 0 -> walker.walk(variations.reconfigured(path), SHORT_TAIL);
            case 1 -> walker.walk(variations.dropped(path, step), SHORT_TAIL);
            case 2 -> walker.walk(filler.repeat(path), SHORT_TAIL);
            case 3, 4, 5 -> walker.walk(variations.inserted(path, step, 1 + draw.below(2)), SHORT_TAIL);
            case 6, 7, 8, 9 -> walker.walk(variations.changed(path, step), SHORT_TAIL);
            case 10, 11, 12, 13 -> twin(path);
            case 14, 15, 16 -> solver.tie(end, SOLVED_STEPS);
            default -> walker.walk(draw.oneIn(4) ? path.get(step - 1) : end, 4 + draw.below(16));
        };
    }

    /** Late steps are changed more often: they are nearer to the feature, and cheaper. */
    private int lateStepOf(Node<S> end) {
        return end.depth - draw.below(1 + draw.below(end.depth));
    }

    /** Leaves out what did not move, and much else, so that the features of a long trace come to have a short one. */
    private Node<S> thin(List<Node<S>> path) {
        List<Node<S>> steps = path.subList(1, path.size() - 1);
        Input sample = draw.oneOf(steps).input();
        List<Choice> ids = idsOf(sample);
        Choice id = ids.isEmpty() || draw.oneIn(3) ? null : draw.oneOf(ids);
        int from = draw.oneIn(3) ? 0 : draw.below(steps.size());
        int to = from + 1 + draw.below(steps.size() - from);
        Input last = path.get(path.size() - 1).input();
        Predicate<Node<S>> isDropped = switch (draw.below(4)) {
            case 0 -> step -> from < step.depth && step.depth <= to;
            case 1 -> step -> from < step.depth && step.input().action() == sample.action();
            case 2 -> step -> id != null && step.input().mentions(id);
            default ->
                step -> step.depth <= to
                        && step.input().action() != executor.world.clock()
                        && idsOf(step.input()).stream().limit(1).noneMatch(last::mentions);
        };
        Node<S> at = path.get(0);
        for (Node<S> step : steps) {
            at = !step.moved || isDropped.test(step)
                    ? at
                    : at == step.parent ? step : executor.append(at, step.input());
        }
        return executor.append(at, last);
    }

    private static List<Choice> idsOf(Input input) {
        return input.choices().stream()
                .filter(choice -> choice.domain().kind() == Domain.Kind.ID)
                .toList();
    }

    /** Gives an entity a twin: each step that names it is done again under a new id, at once or after the trace. */
    private Node<S> twin(List<Node<S>> path) {
        List<Choice> ids = idsOf(draw.oneOf(path.subList(1, path.size())).input());
        if (ids.isEmpty()) {
            return refilled(path);
        }
        Choice id = draw.oneOf(ids);
        BigInteger unused = Filler.unused(path, id.domain());
        int first = 1;
        while (!path.get(first).input().mentions(id)) {
            first++;
        }
        boolean afterwards = draw.oneIn(2);
        Node<S> at = path.get(afterwards ? path.size() - 1 : first - 1);
        UnaryOperator<Input> differing =
                draw.percent(60) ? variations.anyRenaming(path.get(first).input(), at) : each -> each;
        for (Node<S> step : path.subList(first, path.size())) {
            if (!afterwards || step.input().action() == executor.world.clock()) {
                at = executor.append(at, step.input());
            }
            if (step.moved && step.input().mentions(id)) {
                at = appendAlike(at, differing.apply(step.input().renaming(id, unused)));
            }
        }
        return walker.walk(at, 8);
    }

    /** Sends other contents through the same stages: the step with the most choices is drawn anew, and the rest follow. */
    private Node<S> refilled(List<Node<S>> path) {
        Node<S> end = path.get(path.size() - 1);
        Node<S> widest = Collections.max(
                path.subList(1, path.size()),
                Comparator.comparingInt(
                        step -> step.moved ? step.input().choices().size() : 0));
        if (!end.moved
                || widest.input().choices().size()
                        < Math.max(WIDE, end.input().choices().size() + 1)) {
            return walker.walk(end, 8);
        }
        Node<S> before = path.get(widest.depth - 1);
        List<Node<S>> rest = path.subList(widest.depth + 1, path.size());
        for (int tries = REFILLS; tries > 0; tries--) {
            Node<S> other = executor.attempt(before, widest.input().action(), executor.fresh(before));
            end = other != null && other.moved ? executor.append(executor.keep(other), rest) : end;
        }
        return end;
    }

    /** A twin that differs in one argument is a rival. */
    private Node<S> appendAlike(Node<S> at, Input input) {
        for (int tries = draw.percent(12 * input.choices().size() - 20) ? 3 : 0; tries > 0; tries--) {
            Node<S> rival = executor.attempt(at, walker.varied(input, executor.fresh(at)));
            if (rival != null && rival.moved) {
                return executor.keep(rival);
            }
        }
        return executor.append(at, input);
    }
}
