package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.internal.Records;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A model that is put together from one rule for each operation. Implement {@link Model} for a large one. */
public final class RuleModel<C extends Record, S> implements Model<C, S> {
    private final String name;
    private final Class<C> configType;
    private final Function<C, S> initial;
    private final View<S> view;
    private final ImmutableMap<Class<? extends Operation>, BiFunction<S, Operation, Answer<S>>> rules;

    private RuleModel(
            String name,
            Class<C> configType,
            Function<C, S> initial,
            View<S> view,
            ImmutableMap<Class<? extends Operation>, BiFunction<S, Operation, Answer<S>>> rules) {
        this.name = name;
        this.configType = configType;
        this.initial = initial;
        this.view = view;
        this.rules = rules;
    }

    /** A system with no operations and no keys yet. */
    public static <C extends Record, S> RuleModel<C, S> named(
            String name, Class<C> configType, Function<C, S> initial) {
        return new RuleModel<>(name, configType, initial, View.all(), ImmutableMap.of());
    }

    /** Adds an operation record and its rule, which must be pure and answer in every state. */
    public <O extends Operation> RuleModel<C, S> withRule(Class<O> type, BiFunction<S, O, Answer<S>> rule) {
        checkArgument(Records.isRecord(type), "%s must be a record or a data class", type.getName());
        checkArgument(!rules.containsKey(type), "%s already has a rule", type.getSimpleName());
        return new RuleModel<>(
                name,
                configType,
                initial,
                view,
                ImmutableMap.<Class<? extends Operation>, BiFunction<S, Operation, Answer<S>>>builder()
                        .putAll(rules)
                        .put(type, (state, operation) -> rule.apply(state, type.cast(operation)))
                        .buildOrThrow());
    }

    /** Shows more of the state. */
    public RuleModel<C, S> withKeys(View<S> keys) {
        return new RuleModel<>(name, configType, initial, View.all(view, keys), rules);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Class<C> configType() {
        return configType;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return rules.keySet().asList();
    }

    @Override
    public S initial(C config) {
        return initial.apply(config);
    }

    @Override
    public Answer<S> apply(S state, Operation operation) {
        BiFunction<S, Operation, Answer<S>> rule = rules.get(operation.getClass());
        checkArgument(rule != null, "%s has no rule for it; add one with withRule", name);
        return rule.apply(state, operation);
    }

    @Override
    public View<S> view() {
        return view;
    }
}
