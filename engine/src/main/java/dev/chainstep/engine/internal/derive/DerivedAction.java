package dev.chainstep.engine.internal.derive;

import dev.chainstep.engine.internal.explore.SteeredDraw;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Creation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;

/** The Action of one operation, made from its schema. */
public final class DerivedAction<S> extends LockstepAction<S> {
    private final Schema.Product schema;
    private final Generator generator;

    DerivedAction(Schema.Product schema, Generator generator) {
        this.schema = schema;
        this.generator = generator;
    }

    /** That of its operation. */
    @Override
    public String name() {
        return schema.name();
    }

    /** Whether it lets time pass. */
    @Override
    public boolean essential() {
        return ClockOperation.class.isAssignableFrom(schema.type());
    }

    /** @throws IllegalArgumentException if a constructor refuses what was drawn */
    @Override
    public Operation generate(S state, Draw draw) {
        return (Operation) generator.make(SteeredDraw.choicesOf(draw));
    }

    WeightedAction<S> weighing(int weight) {
        return new WeightedAction<>(name(), essential() ? 2 * weight : weight, this, flow -> true, flow -> {
            try {
                Operation operation = generate(flow.state(), flow.draw());
                // The SUT never sees the model's id, so a model cannot expect it to refuse one that is taken.
                return operation instanceof Creation creation && !flow.draw().isFirstUse(creation.creates())
                        ? null
                        : operation;
            } catch (IllegalArgumentException refused) {
                return null;
            }
        });
    }
}
