package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Small changes to a trace, after which its later steps are mended so that they still do what they did. */
final class Variations<S> {
    private final Executor<S> executor;
    private final Walker<S> walker;
    private final Repairs<S> repairs;
    private final Draw draw;

    Variations(Executor<S> executor, Walker<S> walker, Repairs<S> repairs) {
        this.executor = executor;
        this.walker = walker;
        this.repairs = repairs;
        draw = executor.draw;
    }

    /** Anywhere in a trace of at least one step. */
    Node<S> any(Node<S> end, boolean mayGrow) {
        List<Node<S>> path = end.path();
        int step = 1 + draw.below(end.depth);
        return switch (draw.below(14)) {
            case 0 -> dropped(path, step);
            case 1, 2 -> reconfigured(path);
            case 3 -> withOtherOptions(path);
            case 5, 6, 7 -> mayGrow ? inserted(path, step, 1) : dropped(path, step);
            default -> changed(path, step);
        };
    }

    Node<S> dropped(List<Node<S>> path, int step) {
        return executor.append(path.get(step - 1), path.subList(step + 1, path.size()));
    }

    Node<S> inserted(List<Node<S>> path, int before, int steps) {
        return follow(walker.walk(path.get(before - 1), steps), path.subList(before, path.size()), same -> same);
    }

    /** With one choice of the config made anew, or all from one on. */
    Node<S> reconfigured(List<Node<S>> path) {
        Input old = path.get(0).input();
        Node<S> root = executor.attempt(
                null,
                draw.oneIn(2)
                        ? walker.varied(old, executor.fresh(null))
                        : new Input(
                                Input.START,
                                old.choices()
                                        .subList(0, draw.below(old.choices().size() + 1))));
        return root == null
                ? path.get(path.size() - 1)
                : follow(executor.keep(root), path.subList(1, path.size()), same -> same);
    }

    /** With one choice made anew, in this step or in one that has more. */
    Node<S> changed(List<Node<S>> path, int first) {
        Node<S> rival = path.get(1 + draw.below(path.size() - 1));
        Node<S> step = rival.input().choices().size()
                        > path.get(first).input().choices().size()
                ? rival
                : path.get(first);
        if (step.input().choices().isEmpty()) {
            return dropped(path, first);
        }
        Node<S> before = path.get(step.depth - 1);
        int index = draw.below(step.input().choices().size());
        Choice old = step.input().choices().get(index);
        BigInteger value = otherThan(old, before);
        UnaryOperator<Input> renaming = each -> each.renaming(old, value);
        Input other =
                draw.oneIn(4) ? renaming.apply(step.input()) : step.input().with(index, value);
        return follow(
                mended(before, executor.attempt(before, other), step),
                path.subList(step.depth + 1, path.size()),
                renaming);
    }

    /** Gives one value of this input another, wherever it stands. */
    UnaryOperator<Input> anyRenaming(Input input, Node<S> at) {
        Choice any = draw.oneOf(input.choices());
        Choice old = any.domain().isQuantity() ? any : draw.oneOf(input.choices());
        BigInteger value = otherThan(old, at);
        return each -> each.renaming(old, value);
    }

    private BigInteger otherThan(Choice old, Node<S> at) {
        BigInteger size = old.value().abs();
        BigInteger value = old.value();
        for (int tries = 0; tries < 4 && value.equals(old.value()); tries++) {
            value = old.domain().isQuantity() && draw.percent(40)
                    ? draw.between(
                            size.shiftRight(1), size.add(size.shiftRight(2)).add(BigInteger.TWO))
                    : executor.fresh(at).draw(old.domain());
        }
        return value;
    }

    /** Draws the options and lengths of each step anew, wherever it then does the same. A SUT may heed what the model ignores. */
    private Node<S> withOtherOptions(List<Node<S>> path) {
        Node<S> at = path.get(0);
        for (Node<S> old : path.subList(1, path.size())) {
            Input bare = old.input().withoutOptions();
            Node<S> other = bare.equals(old.input()) ? null : executor.attempt(at, bare);
            at = other != null && other.kind == old.kind && executor.keep(other).effect == old.effect
                    ? other
                    : executor.append(at, old.input());
        }
        return at;
    }

    private Node<S> follow(Node<S> from, List<Node<S>> steps, UnaryOperator<Input> renaming) {
        Node<S> at = from;
        for (Node<S> step : steps) {
            at = mended(at, executor.retry(at, step, renaming), step);
        }
        return at;
    }

    /** Keeps the step that was just tried in the place of an old one. If only the old one moved, it is repaired or left out. */
    private Node<S> mended(Node<S> at, @Nullable Node<S> tried, Node<S> old) {
        if (tried == null) {
            return at;
        } else if (tried.moved || !old.moved || executor.archive.isPromising(tried, executor.signals)) {
            return executor.keep(tried);
        }
        return Objects.requireNonNullElse(draw.percent(60) ? repairs.mend(at, tried) : null, at);
    }
}
