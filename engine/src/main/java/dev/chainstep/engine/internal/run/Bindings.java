package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Creation;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Fold;
import java.util.function.UnaryOperator;

/** Gives the SUT, for each {@link Ref}, the result that it returned when that id was created on this branch. */
final class Bindings {
    private static final Fold<IdMap<Value>> RESULTS = Fold.from(IdMap.empty(), (results, step) -> {
        Value result = step.result();
        return step.operation() instanceof Creation creation && step.accepted() && result != null
                ? results.put(creation.creates(), result)
                : results;
    });

    private Bindings() {}

    static boolean areUsedBy(Model<?, ?> model) {
        return Schemas.operationsOf(model).values().stream()
                .anyMatch(each -> Creation.class.isAssignableFrom(each.type()));
    }

    /** Turns each operation into what the SUT of this branch is sent. */
    static UnaryOperator<Operation> on(Branch branch) {
        return operation ->
                (Operation) bound(Schemas.of(operation), operation, branch.tip().after(RESULTS));
    }

    private static Object bound(Schema schema, Object value, IdMap<Value> results) {
        if (value instanceof Ref ref) {
            return new Ref(ref.value(), results.get(ref));
        }
        return schema.mapParts(value, (inner, part) -> bound(inner, part, results));
    }
}
