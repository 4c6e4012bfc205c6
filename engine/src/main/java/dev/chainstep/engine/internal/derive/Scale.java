package dev.chainstep.engine.internal.derive;

import com.google.common.base.Strings;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The number by which a constructor may bound a field: an integer itself, a ratio in thousandths, or the size of a text or of bytes.
 *
 * @param known that of a value which is taken
 */
record Scale(Bounds declared, @Nullable BigInteger known, Function<BigInteger, Object> valueAt) {
    /** Null for a field that has none. */
    static @Nullable Scale of(Schema schema, Object example) {
        if (schema instanceof Schema.Whole whole) {
            return new Scale(Bounds.declared(whole), whole.numberOf(example), whole::make);
        } else if (schema instanceof Schema.Many many
                && many.kind() == Schema.Many.Kind.OPTION
                && many.item() instanceof Schema.Whole whole) {
            return new Scale(Bounds.declared(whole), null, number -> many.make(List.of(whole.make(number))));
        } else if (schema instanceof Schema.Text text && example instanceof String word) {
            return ofSize(
                    text.minSize(),
                    text.maxSize(),
                    word.length(),
                    size -> Strings.padEnd(word, size, 'a').substring(0, size));
        } else if (schema instanceof Schema.Binary binary && binary.minSize() < binary.maxSize()) {
            byte[] bytes = binary.bytesOf(example).toByteArray();
            return ofSize(
                    binary.minSize(),
                    binary.maxSize(),
                    bytes.length,
                    size -> binary.make(Bytes.of(Arrays.copyOf(bytes, size))));
        }
        return schema == Schema.Plain.RATIO && example instanceof BigFraction ratio
                ? new Scale(
                        Leaves.RATIOS,
                        ratio.getNumerator().multiply(Leaves.MILLE).divide(ratio.getDenominator()),
                        number -> BigFraction.of(number, Leaves.MILLE))
                : null;
    }

    /** A schema of texts or of bytes, with these bounds on their size. */
    static Schema sized(Schema schema, Bounds sizes) {
        int least = sizes.least().intValue();
        int most = sizes.most().intValue();
        return schema instanceof Schema.Binary binary
                ? new Schema.Binary(binary.type(), least, most, binary.reader(), binary.maker())
                : new Schema.Text(least, most);
    }

    private static Scale ofSize(int least, int most, int known, IntFunction<Object> valueAt) {
        return new Scale(
                new Bounds(
                        BigInteger.valueOf(least), BigInteger.valueOf(Math.min(most, Math.max(least, Texts.LONGEST)))),
                BigInteger.valueOf(known),
                size -> valueAt.apply(size.intValue()));
    }
}
