package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.LockstepAction;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;
import org.jspecify.annotations.Nullable;

/**
 * An Action of a suite, ours or plain jqwik's, as the generator sees it.
 *
 * @param play gives the operation to send, or null if it has performed its own
 */
public record Move<S>(
        String name,
        int weight,
        boolean essential,
        Predicate<Flow<S>> enabled,
        Function<Flow<S>, @Nullable Operation> play) {
    public static final int DEFAULT_WEIGHT = 10;

    public Move {
        checkArgument(weight >= 0, "the weight of %s is negative", name);
    }

    public static <S> Move<S> of(int weight, Action<Lockstep<S>> action) {
        if (action instanceof LockstepAction<S> ours) {
            return new Move<>(
                    ours.name(),
                    weight,
                    ours.essential(),
                    flow -> ours.enabled(flow.state()),
                    flow -> requireNonNull(ours.generate(flow.state(), flow.draw()), "an Action generated null"));
        }
        checkArgument(
                action instanceof Action.Dependent || action instanceof Action.Independent,
                "%s must be an Action.Dependent or an Action.Independent",
                action);
        String name = action.getClass().isSynthetic() || action.getClass().isAnonymousClass()
                ? "action"
                : action.getClass().getSimpleName();
        return new Move<>(name, weight, false, action::precondition, flow -> playPlain(action, flow));
    }

    public Move<S> withWeight(int changed) {
        return new Move<>(name, changed, essential, enabled, play);
    }

    public <T> Move<T> through(Function<T, S> part) {
        return new Move<>(
                name,
                weight,
                essential,
                flow -> enabled.test(flow.through(part)),
                flow -> play.apply(flow.through(part)));
    }

    private static <S> @Nullable Operation playPlain(Action<Lockstep<S>> action, Flow<S> flow) {
        Transformer<Lockstep<S>> transformer = flow.draw()
                .fromSupplied(() -> action instanceof Action.Dependent<Lockstep<S>> dependent
                        ? dependent.transformer(flow)
                        : ((Action.Independent<Lockstep<S>>) action).transformer());
        flow.assume(!transformer.isEndOfChain());
        Lockstep<S> unused = transformer.apply(flow);
        return null;
    }
}
