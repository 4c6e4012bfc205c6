package dev.chainstep.engine.internal.explore;

import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One trace in a world that cannot go back: a trace of the archive is taken again, perhaps changed, and then extended. */
final class Tour<S> {
    private final Executor<S> executor;
    private final Scheduler<S> scheduler;
    private final Walker<S> walker;
    private final Selector<S> selector;
    private final Draw draw;

    Tour(Executor<S> executor, Scheduler<S> scheduler, Walker<S> walker, Selector<S> selector) {
        this.executor = executor;
        this.scheduler = scheduler;
        this.walker = walker;
        this.selector = selector;
        draw = executor.draw;
    }

    /** Begins with these inputs, or with a trace of its own choice if there are none. */
    @Nullable
    Runnable begin(List<Input> given, int steps) {
        walker.reweigh();
        Node<S> picked = !given.isEmpty() || draw.oneIn(6)
                ? null
                : scheduler.pick(draw.among(Rank.EVENT, Rank.SIZE, Rank.SIZE, Rank.MAJOR, Rank.DETAIL));
        List<Input> inputs = picked == null ? given : varied(picked);
        Node<S> root = inputs.isEmpty()
                ? executor.attempt(null, Input.START, executor.fresh(null))
                : executor.attempt(null, inputs.get(0));
        return root == null
                ? null
                : () -> {
                    executor.world.describe(root.state(), root.state(), executor.signals);
                    Node<S> end = executor.replay(
                            executor.keep(root), inputs.subList(Math.min(1, inputs.size()), inputs.size()));
                    selector.markSent(walker.walkBlindly(end, given.isEmpty() ? steps : 0));
                };
    }

    /** Steps that changed nothing cost the SUT as much as others, so they are mostly left out. */
    private List<Input> varied(Node<S> end) {
        boolean lean = !draw.oneIn(4);
        List<Node<S>> path =
                end.path().stream().filter(node -> node.moved || !lean).toList();
        List<Input> inputs = new ArrayList<>(Lists.transform(path, Node::input));
        int step = inputs.size() - 1 - draw.below(1 + draw.below(inputs.size()));
        switch (draw.below(8)) {
            case 0, 1 -> inputs.set(step, walker.varied(inputs.get(step), executor.fresh(path.get(step).parent)));
            case 2 -> inputs.subList(Math.max(1, step), step + 1).clear();
            case 3 -> {
                for (int times = step == 0 ? 0 : 1 + draw.below(inputs.size()); times > 0; times--) {
                    inputs.add(step, inputs.get(step));
                }
            }
            default -> {}
        }
        return inputs;
    }
}
