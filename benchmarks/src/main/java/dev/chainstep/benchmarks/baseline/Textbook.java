package dev.chainstep.benchmarks.baseline;

import com.google.common.collect.Streams;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Sut;
import io.vavr.CheckedConsumer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.ActionChainArbitrary;
import net.jqwik.api.state.Transformer;

/** A system's configs and state-dependent actions, as jqwik arbitraries. */
public abstract class Textbook<C extends Record, S> {
    private record Choice<S>(
            int weight, Predicate<S> precondition, Function<S, Arbitrary<? extends Operation>> operations) {}

    private final List<Choice<S>> choices = new ArrayList<>();

    Textbook() {
        action(2, state -> Arbitraries.longs().between(1, 5).map(ChainOperation.Rollback::new));
        action(1, state -> Arbitraries.just(new ChainOperation.Restart()));
    }

    abstract Arbitrary<C> configs();

    final void action(int weight, Function<S, Arbitrary<? extends Operation>> operations) {
        action(weight, state -> true, operations);
    }

    final void action(int weight, Predicate<S> precondition, Function<S, Arbitrary<? extends Operation>> operations) {
        choices.add(new Choice<>(weight, precondition, operations));
    }

    /** An action on one of the things that the state offers, enabled while there are any. */
    final <T> void actionOn(
            int weight, Function<S, List<T>> targets, BiFunction<S, T, Arbitrary<? extends Operation>> operations) {
        action(
                weight,
                state -> !targets.apply(state).isEmpty(),
                state -> Arbitraries.of(targets.apply(state)).flatMap(target -> operations.apply(state, target)));
    }

    /** The config is the first action's argument, so that jqwik draws and shrinks it with the chain. */
    public final Arbitrary<ActionChain<Pair<C, S>>> chains(Model<C, S> model, Sut<C> node, int steps) {
        Arbitrary<C> configs = configs();
        ActionChainArbitrary<Pair<C, S>> chains = ActionChain.startWith(() -> new Pair<>(model, node))
                .withAction(
                        10,
                        dependent(
                                pair -> !pair.isStarted(),
                                unstarted -> configs.map(config -> transformer("start", pair -> pair.start(config)))));
        for (Choice<S> choice : choices) {
            chains = chains.withAction(
                    choice.weight,
                    dependent(
                            pair -> pair.isStarted() && choice.precondition.test(pair.state()),
                            now -> choice.operations
                                    .apply(now.state())
                                    .map(operation -> transformer(operation, pair -> pair.perform(operation)))));
        }
        return chains.withMaxTransformations(steps + 1);
    }

    static <T> Arbitrary<T> mostly(Arbitrary<T> usual, Arbitrary<T> rare) {
        return Arbitraries.frequencyOf(Tuple.of(9, usual), Tuple.of(1, rare));
    }

    static Arbitrary<Boolean> mostlyTrue() {
        return mostly(Arbitraries.just(true), Arbitraries.just(false));
    }

    static Arbitrary<Long> between(long low, long high) {
        return Arbitraries.longs().between(low, high);
    }

    static <V> List<Long> ids(IdMap<V> map, Predicate<V> condition) {
        return Streams.stream(map)
                .filter(entry -> condition.test(entry.value()))
                .map(IdMap.Entry::id)
                .toList();
    }

    private static <T> Transformer<T> transformer(Object description, CheckedConsumer<T> change) {
        return new Transformer<>() {
            @Override
            public T apply(T state) {
                change.unchecked().accept(state);
                return state;
            }

            // Only on demand, so that the baseline does not pay for text that nobody reads.
            @Override
            public String transformation() {
                return description.toString();
            }
        };
    }

    private static <T> Action.Dependent<T> dependent(
            Predicate<T> precondition, Function<T, Arbitrary<Transformer<T>>> transformers) {
        return new Action.Dependent<>() {
            @Override
            public boolean precondition(T state) {
                return precondition.test(state);
            }

            @Override
            public Arbitrary<Transformer<T>> transformer(T state) {
                return transformers.apply(state);
            }
        };
    }
}
