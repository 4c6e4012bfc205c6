package dev.chainstep.engine.internal.explore.probe;

import com.google.common.base.Throwables;
import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A model's rules with probes in them, or without where its classes cannot be copied. */
public final class ProbedModel<S> {
    private static final MethodType APPLY = MethodType.methodType(Answer.class, Object.class, Operation.class);

    private final Model<?, S> model;
    private @Nullable MethodHandle apply;

    public ProbedModel(Model<?, S> model) {
        this.model = model;
        Method method = Linker.find(model.getClass(), "apply", APPLY);
        MethodHandle copy = method == null ? null : Copy.of(method);
        apply = copy == null ? null : copy.asType(APPLY.insertParameterTypes(0, Model.class));
    }

    /** What the model answers, or throws. */
    @SuppressWarnings("unchecked")
    public Answer<S> apply(S state, Operation operation, Probes listener) {
        MethodHandle probed = apply;
        if (probed == null) {
            return model.apply(state, operation);
        }
        Hooks.LISTENER.set(listener);
        try {
            return (Answer<S>) probed.invokeExact(model, (Object) state, operation);
        } catch (LinkageError | ReflectiveOperationException unlinkable) {
            if (Boolean.getBoolean("probedebug")) unlinkable.printStackTrace();
            apply = null;
            return model.apply(state, operation);
        } catch (Throwable thrown) {
            Throwables.throwIfUnchecked(thrown);
            throw new IllegalStateException(thrown);
        } finally {
            Hooks.LISTENER.set(null);
        }
    }
}
