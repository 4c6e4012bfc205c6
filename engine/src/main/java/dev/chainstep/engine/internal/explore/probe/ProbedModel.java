package dev.chainstep.engine.internal.explore.probe;

import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Optional;

/** A model's rules with probes in them, or without where its classes cannot be copied. */
public final class ProbedModel<S> {
    private static final MethodType APPLY = MethodType.methodType(Answer.class, Object.class, Operation.class);

    private static final ClassValue<Optional<MethodHandle>> COPIES = new ClassValue<>() {
        @Override
        protected Optional<MethodHandle> computeValue(Class<?> type) {
            return Optional.ofNullable(Linker.find(type, "apply", APPLY))
                    .map(Copy::of)
                    .map(copy -> copy.asType(APPLY.insertParameterTypes(0, Model.class)));
        }
    };

    private final Model<?, S> model;
    private boolean isBroken;

    public ProbedModel(Model<?, S> model) {
        this.model = model;
    }

    /** What the model answers, or throws. */
    @SuppressWarnings("unchecked")
    public Answer<S> apply(S state, Operation operation, Probes listener) {
        MethodHandle probed = isBroken ? null : COPIES.get(model.getClass()).orElse(null);
        if (probed == null) {
            return model.apply(state, operation);
        }
        Hooks.LISTENER.set(listener);
        try {
            return (Answer<S>) probed.invokeExact(model, (Object) state, operation);
        } catch (Signals.TooLong e) {
            throw e;
        } catch (Throwable thrown) {
            // Unless the model throws too, the copy is at fault.
            Answer<S> answer = model.apply(state, operation);
            isBroken = true;
            return answer;
        } finally {
            Hooks.LISTENER.set(null);
        }
    }
}
