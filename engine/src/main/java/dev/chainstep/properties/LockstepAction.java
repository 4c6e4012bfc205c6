package dev.chainstep.properties;

import dev.chainstep.model.Operation;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;

/**
 * Decides which operation to try in the model's present state. It is a jqwik {@link Action}, and so works in a plain
 * chain too. One instance serves all traces and threads: keep per-trace choices in {@link Draw#once}.
 */
public abstract class LockstepAction<S> implements Action.Dependent<Lockstep<S>> {
    public boolean enabled(S state) {
        return true;
    }

    public abstract Operation generate(S state, Draw draw);

    /** Whether no trace gets far without it. Other Actions are switched off in some traces, to reach what they hide. */
    public boolean essential() {
        return false;
    }

    /** The name by which a suite reweights, replaces or drops it. */
    public String name() {
        return getClass().getSimpleName();
    }

    /** An Action that is always enabled, from a lambda. */
    public static <S> LockstepAction<S> of(String name, BiFunction<S, Draw, Operation> generator) {
        return new LockstepAction<>() {
            @Override
            public Operation generate(S state, Draw draw) {
                return generator.apply(state, draw);
            }

            @Override
            public String name() {
                return name;
            }
        };
    }

    @Override
    public final boolean precondition(Lockstep<S> lockstep) {
        return enabled(lockstep.state());
    }

    @Override
    public final Arbitrary<Transformer<Lockstep<S>>> transformer(Lockstep<S> lockstep) {
        S state = lockstep.state();
        return Arbitraries.longs().map(seed -> {
            Operation operation = generate(state, Draw.seeded(seed));
            return Transformer.mutate(operation.toString(), same -> same.perform(operation));
        });
    }
}
