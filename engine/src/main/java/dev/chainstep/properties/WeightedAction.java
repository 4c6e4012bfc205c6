package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Operation;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;
import org.jspecify.annotations.Nullable;

/**
 * An Action of a suite, ours or plain jqwik's, as a search sees it. It is not part of the stable API.
 *
 * @param source the Action as the user gave it
 * @param play gives the operation to send, or null if it has performed its own
 */
public record WeightedAction<S>(
        String name,
        int weight,
        Action<?> source,
        Predicate<Flow<S>> enabled,
        Function<Flow<S>, @Nullable Operation> play) {
    static final int DEFAULT_WEIGHT = 10;
    private static final String UNNAMED = "action";

    public WeightedAction {
        checkArgument(weight >= 0, "the weight of %s is negative", name);
    }

    static <S> WeightedAction<S> of(int weight, Action<Lockstep<S>> action) {
        if (action instanceof LockstepAction<S> ours) {
            return new WeightedAction<>(
                    ours.name().isEmpty() ? UNNAMED : ours.name(),
                    weight,
                    action,
                    flow -> ours.enabled(flow.state()),
                    flow -> requireNonNull(ours.generate(flow.state(), flow.draw()), "an Action generated null"));
        }
        checkArgument(
                action instanceof Action.Dependent || action instanceof Action.Independent,
                "%s must be an Action.Dependent or an Action.Independent",
                action);
        Class<?> type = action.getClass();
        String name = type.isSynthetic() || type.isAnonymousClass() ? UNNAMED : type.getSimpleName();
        return new WeightedAction<>(name, weight, action, action::precondition, flow -> playPlain(action, flow));
    }

    public boolean essential() {
        return source instanceof LockstepAction<?> ours && ours.essential();
    }

    /** A name says which Action is meant, unless there is none, or it is merely that of a class with two instances. */
    boolean replaces(WeightedAction<S> other) {
        return source == other.source
                || (source instanceof LockstepAction<?> ours
                        && ours.name().equals(other.name)
                        && !(source.getClass() == other.source.getClass()
                                && name.equals(source.getClass().getSimpleName())));
    }

    /** With a number after its name, if that is taken. */
    WeightedAction<S> apartFrom(List<String> taken) {
        String free = name;
        for (int number = 2; taken.contains(free); number++) {
            free = name + "#" + number;
        }
        return new WeightedAction<>(free, weight, source, enabled, play);
    }

    WeightedAction<S> withWeight(int changed) {
        return new WeightedAction<>(name, changed, source, enabled, play);
    }

    <T> WeightedAction<T> through(Function<T, S> part) {
        return new WeightedAction<>(
                name, weight, source, flow -> enabled.test(flow.through(part)), flow -> play.apply(flow.through(part)));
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
