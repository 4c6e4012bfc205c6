package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import io.vavr.collection.Vector;
import java.util.function.BiFunction;

/** The numbers and ids inside a transaction. */
final class Leaves {
    private Leaves() {}

    static Vector<Object> of(Operation transaction) {
        return of(Schemas.of(transaction), transaction);
    }

    /** @throws IllegalArgumentException if a constructor refuses the result */
    static Operation replaced(Operation transaction, BiFunction<Schema.Whole, Object, Object> change) {
        return (Operation) replaced(Schemas.of(transaction), transaction, change);
    }

    private static Vector<Object> of(Schema schema, Object value) {
        return schema instanceof Schema.Whole
                ? Vector.of(value)
                : Vector.ofAll(schema.parts(value))
                        .zipWithIndex()
                        .flatMap(part -> of(schema.partSchema(value, part._2), part._1));
    }

    private static Object replaced(Schema schema, Object value, BiFunction<Schema.Whole, Object, Object> change) {
        return schema instanceof Schema.Whole whole
                ? change.apply(whole, value)
                : schema.withParts(
                        value,
                        Vector.ofAll(schema.parts(value))
                                .zipWithIndex((part, index) -> replaced(schema.partSchema(value, index), part, change))
                                .asJava());
    }
}
