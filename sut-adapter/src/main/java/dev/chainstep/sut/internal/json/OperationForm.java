package dev.chainstep.sut.internal.json;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema.Product;
import dev.chainstep.model.internal.schema.Schemas;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the operations of one system, the chain's among them, as {@code {"action":...}}. */
public final class OperationForm {
    static final String ACTION = "action";

    private final ImmutableMap<String, Product> types;

    /** Reads the operations that stand inside these. */
    private final OperationForm carried;

    @SuppressWarnings("ReferenceEquality")
    public OperationForm(Model<?, ?> model) {
        this(Schemas.operationsOf(model), model.carried() == model ? null : new OperationForm(model.carried()));
    }

    /** For a SUT that follows blocks of the model's operations. */
    public static OperationForm ofBlocks(Model<?, ?> model) {
        return new OperationForm(
                Maps.uniqueIndex(Lists.transform(BlockOperation.TYPES, Schemas::ofRecord), Product::name),
                new OperationForm(model.carried()));
    }

    private OperationForm(Map<String, Product> own, @Nullable OperationForm carried) {
        this.carried = carried == null ? this : carried;
        types = ImmutableMap.<String, Product>builder()
                .putAll(own)
                .put(Operation.nameOf(ChainOperation.Rollback.class), Schemas.ofRecord(ChainOperation.Rollback.class))
                .put(Operation.nameOf(ChainOperation.Restart.class), Schemas.ofRecord(ChainOperation.Restart.class))
                .buildOrThrow();
    }

    /** By name, the chain's own among them. */
    public ImmutableMap<String, Product> schemas() {
        return types;
    }

    /** Throws {@link IllegalArgumentException} with the cause. */
    public Operation read(Value value) {
        return read(value, Forms.TRACE.carrying(carried));
    }

    /** Reads what {@link #writeRequest} wrote. Each {@code Ref} has its result, and 0 for the model's id. */
    public Operation readRequest(Value value) {
        return read(value, Forms.REQUEST.carrying(carried));
    }

    Operation read(Value value, Forms forms) {
        String name = value.field(ACTION).asText();
        RecordForm form = RecordForm.of(Forms.lookUp(ACTION, name, types));
        try {
            return (Operation) form.read(value.asFields(), "argument", List.of(ACTION), forms);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }

    public static Value write(Operation operation) {
        return write(operation, Forms.TRACE);
    }

    /** As a process gets it: each {@code Ref} is the result that it stands for, or null. */
    public static Value writeRequest(Operation operation) {
        return write(operation, Forms.REQUEST);
    }

    static Value write(Operation operation, Forms forms) {
        Fields.Builder object = new Fields.Builder();
        Product schema = Schemas.of(operation);
        object.put(ACTION, Value.of(schema.name()));
        RecordForm.of(schema).write(operation, object, forms);
        return object.build();
    }
}
