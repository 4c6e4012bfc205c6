package dev.chainstep.engine.internal.shrink;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Bytes;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The simplest value of a schema. */
final class Simplest {
    private static final int DEEPEST = 16;

    private Simplest() {}

    /** Throws {@link IllegalArgumentException} if a class refuses it, or none is found. */
    static Object of(Schema schema) {
        return of(schema, DEEPEST);
    }

    private static Object of(Schema schema, int depth) {
        checkArgument(depth > 0 && !(schema instanceof Schema.Carried));
        if (schema instanceof Schema.Whole whole) {
            return whole.make(whole.simplest());
        } else if (schema instanceof Schema.Text text) {
            return "a".repeat(text.minSize());
        } else if (schema instanceof Schema.Binary binary) {
            return binary.make(Bytes.of(new byte[binary.minSize()]));
        } else if (schema instanceof Schema.Choice choice) {
            return choice.constants().values().asList().get(0);
        } else if (schema instanceof Schema.Many many) {
            return many.make(
                    many.minSize() == 0 ? List.of() : Collections.nCopies(many.minSize(), of(many.item(), depth - 1)));
        } else if (schema instanceof Schema.Product product) {
            return product.make(IntStream.range(0, product.fields().size())
                    .mapToObj(i -> RecordForm.of(product)
                            .defaultOf(i)
                            .orElseGet(() -> of(product.fields().get(i).schema(), depth - 1)))
                    .toList());
        } else if (schema instanceof Schema.Variants variants) {
            return of(Collections.min(variants.cases(), Comparator.comparingInt(Simplest::breadth)), depth - 1);
        } else if (schema instanceof Schema.Mapped mapped) {
            return mapped.make(of(mapped.inner(), depth - 1));
        }
        return schema == Schema.Plain.FLAG ? false : schema == Schema.Plain.RATIO ? BigFraction.ZERO : Value.of(0);
    }

    /** A field of a sealed type counts for much, since it may lead back here. */
    private static int breadth(Schema.Product product) {
        return product.fields().stream()
                .mapToInt(field -> field.schema() instanceof Schema.Variants ? DEEPEST : 1)
                .sum();
    }
}
