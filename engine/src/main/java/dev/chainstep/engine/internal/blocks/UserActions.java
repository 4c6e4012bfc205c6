package dev.chainstep.engine.internal.blocks;

import dev.chainstep.engine.internal.derive.ActionPicker;
import dev.chainstep.engine.internal.derive.DerivedAction;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Id;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.function.Function;

/** Plays the Actions of the user's suite, written or derived, on a draft of a block. */
final class UserActions<S> {
    /** From how many of the latest transactions a derived one may take its values. */
    private static final int RECENT = 12;

    private final Function<Draw, ActionPicker<S>> picker;

    UserActions(Blueprint.Generation<S> generation) {
        List<WeightedAction<S>> actions = generation.actions().toJavaList();
        picker = draw -> new ActionPicker<>(actions, generation.swarm(), draw);
    }

    void playOne(Draft<S> draft, Draw draw) {
        Flow<S> flow = new Flow<>(draft, draw);
        WeightedAction<S> action = draw.once(picker).pick(flow);
        Operation drawn = action == null ? null : action.play().apply(flow);
        if (action != null && drawn != null) {
            boolean blind = action.source() instanceof DerivedAction && !(drawn instanceof ClockOperation);
            draft.perform(blind ? echoing(drawn, draft.seen(), draw) : drawn);
        }
    }

    /** A derived Action knows nothing of the trace, but a transaction must name earlier ones to spend or rival them. */
    private Operation echoing(Operation drawn, Sightings<S> seen, Draw draw) {
        Vector<Operation> recent = seen.newestFirst()
                .take(RECENT)
                .map(Sightings.Sighting::transaction)
                .toVector();
        try {
            return recent.isEmpty()
                    ? drawn
                    : Leaves.replaced(drawn, (schema, own) -> {
                        if (!draw.percent(own instanceof Id ? 60 : 25)) {
                            return own;
                        }
                        Vector<Object> alike = Leaves.of(recent.get(draw.below(1 + draw.below(recent.size()))))
                                .filter(other ->
                                        other.getClass() == own.getClass() && schema.allows(schema.numberOf(other)));
                        return alike.isEmpty() ? own : draw.oneOf(alike);
                    });
        } catch (IllegalArgumentException refused) {
            return drawn;
        }
    }
}
