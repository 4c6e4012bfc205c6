package dev.chainstep.engine.internal.derive;

import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the Actions of one trace. Under swarm testing each trace has its own subset, with its own weights. */
public final class ActionPicker<S> {
    private final List<WeightedAction<S>> actions;
    private final int[] weights;
    private final int total;

    /** The weights while a pick is under way, in which an Action that was not enabled has none. */
    private final int[] remaining;

    private final int[] refused;
    private int refusals;

    public ActionPicker(List<WeightedAction<S>> actions, boolean swarm, Draw draw) {
        this.actions = actions;
        weights = new int[actions.size()];
        boolean varied = swarm && draw.oneIn(2);
        int sum = 0;
        for (int i = 0; i < weights.length; i++) {
            WeightedAction<S> action = actions.get(i);
            int factor =
                    !varied ? 1 : action.essential() ? 1 << draw.between(1, 2) : draw.oneIn(3) ? 0 : 1 << draw.below(4);
            weights[i] = action.weight() * factor;
            sum += weights[i];
        }
        total = sum;
        remaining = weights.clone();
        refused = new int[weights.length];
    }

    /** Null if no Action is enabled. */
    @Nullable
    public WeightedAction<S> pick(Flow<S> flow) {
        while (refusals > 0) {
            int index = refused[--refusals];
            remaining[index] = weights[index];
        }
        // Asking every Action at every step would cost more than the step.
        for (int rest = total; rest > 0; ) {
            int index = indexOf(flow.draw().below(rest));
            if (actions.get(index).enabled().test(flow)) {
                return actions.get(index);
            }
            rest -= remaining[index];
            remaining[index] = 0;
            refused[refusals++] = index;
        }
        return anySwitchedOff(flow);
    }

    private int indexOf(int ticket) {
        int index = 0;
        for (int left = ticket; left >= remaining[index]; index++) {
            left -= remaining[index];
        }
        return index;
    }

    /** A trace goes on with the Actions that it left out, rather than end early. */
    private @Nullable WeightedAction<S> anySwitchedOff(Flow<S> flow) {
        List<WeightedAction<S>> enabled = actions.stream()
                .filter(action -> action.weight() > 0 && action.enabled().test(flow))
                .toList();
        return enabled.isEmpty() ? null : flow.draw().oneOf(enabled);
    }
}
