package dev.chainstep.sut.internal.json;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import java.util.List;

/** Reads and writes the operations of one system, the chain's among them, as {@code {"action":...}}. */
public final class OperationForm {
    private static final String ACTION = "action";

    private final ImmutableMap<String, Class<? extends Operation>> types;

    public OperationForm(Model<?, ?> model) {
        types = ImmutableMap.<String, Class<? extends Operation>>builder()
                .putAll(model.operationsByName())
                .put(Operation.nameOf(ChainOperation.Rollback.class), ChainOperation.Rollback.class)
                .put(Operation.nameOf(ChainOperation.Restart.class), ChainOperation.Restart.class)
                .buildOrThrow();
    }

    public ImmutableMap<String, Class<? extends Operation>> types() {
        return types;
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public Operation read(Value value) {
        return read(value, Dialect.TRACE);
    }

    /** Reads what {@link #writeRequest} wrote. Each {@code Ref} has its result, and 0 for the model's id. */
    public Operation readRequest(Value value) {
        return read(value, Dialect.REQUEST);
    }

    private Operation read(Value value, Dialect dialect) {
        String name = value.field(ACTION).asText();
        RecordForm form = dialect.get(Forms.lookUp(ACTION, name, types));
        try {
            return (Operation) form.read(value.asFields(), "argument", List.of(ACTION));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }

    public static Value write(Operation operation) {
        return write(operation, Dialect.TRACE);
    }

    /** As a process gets it: each {@code Ref} is the result that it stands for, or null. */
    public static Value writeRequest(Operation operation) {
        return write(operation, Dialect.REQUEST);
    }

    private static Value write(Operation operation, Dialect dialect) {
        Fields.Builder object = new Fields.Builder();
        object.put(ACTION, Value.of(Operation.nameOf(operation.getClass())));
        dialect.get(operation.getClass()).write(operation, object);
        return object.build();
    }
}
