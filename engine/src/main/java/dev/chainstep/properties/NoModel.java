package dev.chainstep.properties;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.BadInputException;
import java.util.List;

/**
 * A system that has operations but no rules. The SUT is then judged by requirements, by its own rollbacks and restarts,
 * and by a reference SUT if there is one. The state that Actions read is the SUT's latest {@link Step}.
 */
public class NoModel<C extends Record> implements Model<C, Step> {
    private final String name;
    private final Class<C> configType;
    private final List<Class<? extends Operation>> operations;

    public NoModel(String name, Class<C> configType, List<Class<? extends Operation>> operations) {
        this.name = name;
        this.configType = configType;
        this.operations = List.copyOf(operations);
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
        return operations;
    }

    @Override
    public final Step initial(C config) {
        throw new BadInputException("the system " + name + " has no model");
    }

    @Override
    public final Answer<Step> apply(Step state, Operation operation) {
        throw new BadInputException("the system " + name + " has no model");
    }

    /** Only its patterns count: keys that match one are of one kind. */
    @Override
    public View<Step> view() {
        return View.all();
    }
}
