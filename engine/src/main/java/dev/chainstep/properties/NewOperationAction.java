package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.reflect.TypeToken;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.model.internal.schema.ForwardingModel;
import java.util.List;

/** An Action that brings a new operation and its rule with it. Adding it to a suite adds both to the model. */
public abstract class NewOperationAction<S, O extends Operation> extends LockstepAction<S> {
    private final Class<O> type;

    /** For a subclass that names its operation as a type argument. */
    @SuppressWarnings("unchecked")
    protected NewOperationAction() {
        type = (Class<O>) new TypeToken<O>(getClass()) {}.getRawType();
        checkState(
                type.isRecord(),
                "%s must name a record as its operation",
                getClass().getName());
    }

    protected NewOperationAction(Class<O> type) {
        this.type = type;
    }

    /** The model's answer. Like every rule it must be pure, and answer in every state. */
    public abstract Answer<S> rule(S state, O operation);

    final <C extends Record> Model<C, S> addTo(Model<C, S> model) {
        return new ForwardingModel<C, S, S>(model) {
            @Override
            public List<Class<? extends Operation>> operations() {
                return ImmutableList.<Class<? extends Operation>>builder()
                        .addAll(model.operations())
                        .add(type)
                        .build();
            }

            @Override
            public S initial(C config) {
                return model.initial(config);
            }

            @Override
            public Answer<S> apply(S state, Operation operation) {
                return type.isInstance(operation) ? rule(state, type.cast(operation)) : model.apply(state, operation);
            }

            @Override
            public View<S> view() {
                return model.view();
            }
        };
    }
}
