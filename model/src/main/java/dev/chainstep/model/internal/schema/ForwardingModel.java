package dev.chainstep.model.internal.schema;

import dev.chainstep.model.Model;
import dev.chainstep.model.Outcome;
import java.util.List;
import java.util.OptionalLong;

/** A model that takes its name, config, reasons and clock from another, and has its own state and rules. */
public abstract class ForwardingModel<C extends Record, B, S> implements Model<C, S> {
    private final Model<C, B> delegate;

    protected ForwardingModel(Model<C, B> delegate) {
        this.delegate = delegate;
    }

    @Override
    public String name() {
        return delegate.name();
    }

    @Override
    public Class<C> configType() {
        return delegate.configType();
    }

    @Override
    public List<Outcome> reasons() {
        return delegate.reasons();
    }

    @Override
    public long startTime(C config) {
        return delegate.startTime(config);
    }

    @Override
    public OptionalLong stabilityWindow(C config) {
        return delegate.stabilityWindow(config);
    }
}
