package dev.chainstep.model;

import dev.chainstep.model.internal.Records;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** A named system that differs a little from another: extra state and keys, new operations, and wrapped rules. */
public final class AmendedModel<C extends Record, S, X> implements Model<C, Amended<S, X>> {
    /** A rule for one operation. {@code original} is the answer that there would be without this rule. */
    public interface Rule<S, X, O> {
        Answer<Amended<S, X>> apply(Amended<S, X> state, O operation, Supplier<Answer<Amended<S, X>>> original);
    }

    private final String name;
    private final Model<C, S> base;
    private final Function<C, X> initialExtra;
    private final Vector<Class<? extends Operation>> operations;
    private final BiFunction<Amended<S, X>, Operation, Answer<Amended<S, X>>> rules;
    private final View<Amended<S, X>> view;

    private AmendedModel(
            String name,
            Model<C, S> base,
            Function<C, X> initialExtra,
            Vector<Class<? extends Operation>> operations,
            BiFunction<Amended<S, X>, Operation, Answer<Amended<S, X>>> rules,
            View<Amended<S, X>> view) {
        this.name = name;
        this.base = base;
        this.initialExtra = initialExtra;
        this.operations = operations;
        this.rules = rules;
        this.view = view;
    }

    public static <C extends Record, S, X> AmendedModel<C, S, X> derive(
            String name, Model<C, S> base, Function<C, X> initialExtra) {
        return new AmendedModel<>(
                name,
                base,
                initialExtra,
                Vector.ofAll(base.operations()),
                (state, operation) -> base.apply(state.base(), operation).map(state::withBase),
                View.part(Amended::base, base.view()));
    }

    /** Wraps the rule of an operation, or gives a new operation its rule, which then has no original to call. */
    public <O extends Operation> AmendedModel<C, S, X> withRule(Class<O> type, Rule<S, X, O> rule) {
        return new AmendedModel<>(
                name,
                base,
                initialExtra,
                Records.isRecord(type) ? operations.append(type) : operations,
                (state, operation) -> type.isInstance(operation)
                        ? rule.apply(state, type.cast(operation), () -> rules.apply(state, operation))
                        : rules.apply(state, operation),
                view);
    }

    /** Shows the extra state under further keys. */
    public AmendedModel<C, S, X> withKeys(View<X> extraKeys) {
        return new AmendedModel<>(
                name, base, initialExtra, operations, rules, View.all(view, View.part(Amended::extra, extraKeys)));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Class<C> configType() {
        return base.configType();
    }

    @Override
    public List<Outcome> reasons() {
        return base.reasons();
    }

    @Override
    public long startTime(C config) {
        return base.startTime(config);
    }

    @Override
    public OptionalLong stabilityWindow(C config) {
        return base.stabilityWindow(config);
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return operations.asJava();
    }

    @Override
    public Amended<S, X> initial(C config) {
        return new Amended<>(base.initial(config), initialExtra.apply(config));
    }

    @Override
    public Answer<Amended<S, X>> apply(Amended<S, X> state, Operation operation) {
        return rules.apply(state, operation);
    }

    @Override
    public View<Amended<S, X>> view() {
        return view;
    }
}
