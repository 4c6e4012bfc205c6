package dev.chainstep.engine.internal.explore;

import com.google.common.collect.Lists;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes new traces of one from the archive. Each way takes the config's node and at least one step. */
final class Mutator<S> {
    private static final int SHORT_TAIL = 3;

    /** Half of the mutations of a trace of this length try to shorten it. */
    private static final int HALF_THINNED = 50;

    private final Executor<S> executor;
    private final Walker<S> walker;
    private final Solver<S> solver;
    private final Draw draw;

    Mutator(Executor<S> executor, Walker<S> walker) {
        this.executor = executor;
        this.walker = walker;
        solver = new Solver<>(executor);
        draw = executor.draw;
    }

    void mutate(Node<S> end) {
        List<Node<S>> path = end.path();
        int step = lateStepOf(end);
        boolean endsInRun = end.depth > 4
                && path.subList(end.depth - 3, end.depth).stream()
                        .allMatch(each -> each.moved && each.effect == end.effect);
        if (endsInRun && draw.oneIn(3)) {
            repeat(path);
        } else if (end.depth > 2 && draw.below(end.depth + HALF_THINNED) > HALF_THINNED) {
            thin(path);
        } else {
            switch (draw.below(25)) {
                case 0 -> finish(reconfigured(end.root), path.subList(1, path.size()));
                case 1 -> finish(path.get(step - 1), path.subList(step + 1, path.size()));
                case 2 -> repeat(path);
                case 3, 4, 5 ->
                    finish(walker.walk(path.get(step - 1), 1 + draw.below(2)), path.subList(step, path.size()));
                case 6, 7, 8, 9 -> change(path, step);
                case 10, 11, 12, 13 -> twin(path);
                case 14, 15, 16, 17, 18 -> solver.solve(path);
                default -> walker.walk(draw.oneIn(4) ? path.get(step - 1) : end, 4 + draw.below(16));
            }
        }
    }

    /** Late steps are changed more often: they are nearer to the feature, and cheaper. */
    private int lateStepOf(Node<S> end) {
        return end.depth - draw.below(1 + draw.below(end.depth));
    }

    /** The same trace with a few steps put in, or with other arguments wherever the outcome stays. */
    Node<S> varied(Node<S> end) {
        List<Node<S>> path = end.path();
        int step = lateStepOf(end);
        if (draw.oneIn(2)) {
            Node<S> at = end.root;
            for (Node<S> old : path.subList(1, path.size())) {
                Node<S> other = draw.oneIn(2) ? executor.attempt(at, withoutOptions(old.input())) : null;
                at = other != null && other.kind == old.kind ? executor.keep(other) : executor.append(at, old.input());
            }
            return at;
        }
        return executor.append(walker.walk(path.get(step - 1), draw.below(4)), path.subList(step, path.size()));
    }

    /** What is left out is chosen anew. */
    private Input withoutOptions(Input input) {
        return new Input(
                input.action(),
                input.choices().stream()
                        .filter(choice -> choice.domain().name().isEmpty()
                                || (choice.domain().kind() != Domain.Kind.OPTION
                                        && choice.domain().kind() != Domain.Kind.LENGTH))
                        .toList());
    }

    /** Leaves out what did not move, and much else, so that the features of a long trace come to have a short one. */
    private void thin(List<Node<S>> path) {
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
        executor.append(at, last);
    }

    private static List<Choice> idsOf(Input input) {
        return input.choices().stream()
                .filter(choice -> choice.domain().kind() == Domain.Kind.ID)
                .toList();
    }

    private @Nullable Node<S> reconfigured(Node<S> root) {
        Choices fresh = executor.fresh(null);
        Node<S> other = executor.attempt(
                null,
                Input.START,
                draw.oneIn(2) ? fresh : walker.varied(root.input(), fresh).replay(fresh));
        return other == null ? null : executor.keep(other);
    }

    /** Prefers a step with many choices. */
    private void change(List<Node<S>> path, int first) {
        int rival = 1 + draw.below(path.size() - 1);
        int step = path.get(rival).input().choices().size()
                        > path.get(first).input().choices().size()
                ? rival
                : first;
        Node<S> before = path.get(step - 1);
        Input input = path.get(step).input();
        if (input.choices().isEmpty() || draw.oneIn(2)) {
            finish(
                    executor.append(before, walker.varied(input, executor.fresh(before))),
                    path.subList(step + 1, path.size()));
            return;
        }
        // Later steps may have to repeat the value, as a revelation does that of its commitment.
        UnaryOperator<Input> throughout = anyRenaming(input, before);
        List<Input> rest = Lists.transform(path.subList(step, path.size()), each -> throughout.apply(each.input()));
        walker.walk(executor.replay(before, rest), SHORT_TAIL);
    }

    private UnaryOperator<Input> anyRenaming(Input input, Node<S> at) {
        Choice any = draw.oneOf(input.choices());
        Choice old = any.domain().isQuantity() ? any : draw.oneOf(input.choices());
        BigInteger value = old.domain().isQuantity() && draw.percent(60)
                ? draw.between(
                        old.value().abs().shiftRight(1),
                        old.value().abs().add(old.value().abs().shiftRight(2)).add(BigInteger.TWO))
                : executor.fresh(at).draw(old.domain());
        return each -> each.renaming(old, value);
    }

    /** Gives an entity a twin: each step that names it is done again under a new id, at once or after the trace. */
    private void twin(List<Node<S>> path) {
        List<Choice> ids = idsOf(draw.oneOf(path.subList(1, path.size())).input());
        if (ids.isEmpty()) {
            walker.walk(path.get(path.size() - 1), 8);
            return;
        }
        Choice id = draw.oneOf(ids);
        BigInteger unused = unused(path, id.domain());
        int first = 1;
        while (!path.get(first).input().mentions(id)) {
            first++;
        }
        boolean afterwards = draw.oneIn(2);
        Node<S> at = path.get(afterwards ? path.size() - 1 : first - 1);
        UnaryOperator<Input> differing =
                draw.percent(60) ? anyRenaming(path.get(first).input(), at) : each -> each;
        for (Node<S> step : path.subList(first, path.size())) {
            if (!afterwards || step.input().action() == executor.world.clock()) {
                at = executor.append(at, step.input());
            }
            if (step.moved && step.input().mentions(id)) {
                at = appendAlike(at, differing.apply(step.input().renaming(id, unused)));
            }
        }
        walker.walk(at, 8);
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

    /** Does the last steps again and again, perhaps under new ids, to fill what has a capacity. */
    private void repeat(List<Node<S>> path) {
        Node<S> at = path.get(path.size() - 1);
        List<Node<S>> last =
                path.subList(path.size() - Math.min(at.depth, draw.oneIn(2) ? 1 : 1 + draw.below(3)), path.size());
        List<Choice> choices = last.get(0).input().choices();
        Choice counted = choices.isEmpty() ? null : draw.oneOf(choices);
        BigInteger id =
                counted != null && counted.domain().kind() == Domain.Kind.ID ? unused(path, counted.domain()) : null;
        for (int times = 2 + draw.below(4 + at.depth); times > 0 && at.moved && at.depth < executor.longest; times--) {
            for (Node<S> step : last) {
                at = executor.append(
                        at,
                        counted == null || id == null
                                ? step.input()
                                : step.input().renaming(counted, id));
            }
            id = id == null ? null : id.add(BigInteger.ONE);
        }
        walker.walk(at, SHORT_TAIL);
    }

    private void finish(@Nullable Node<S> from, List<Node<S>> rest) {
        if (from != null) {
            walker.walk(executor.append(from, rest), SHORT_TAIL);
        }
    }

    private BigInteger unused(List<Node<S>> path, Domain domain) {
        BigInteger highest = domain.least();
        for (Node<S> step : path) {
            for (Choice choice : step.input().choices()) {
                highest = choice.domain().pool().equals(domain.pool()) ? highest.max(choice.value()) : highest;
            }
        }
        return highest.add(BigInteger.ONE);
    }
}
