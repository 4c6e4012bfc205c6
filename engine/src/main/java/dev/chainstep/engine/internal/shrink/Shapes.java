package dev.chainstep.engine.internal.shrink;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Product;
import dev.chainstep.model.internal.schema.Schema.Whole;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.internal.json.RecordForm;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Schemas as the shrinker sees them. Text and bytes are lists of symbols, and flags and constants are symbols, so every
 * leaf is an integer and one set of moves serves all types.
 */
final class Shapes {
    /** The type of an integer that stands for a letter, a byte or a constant, and so is no quantity. */
    private interface Symbol {}

    private static final Pattern HEX_TEXT = Pattern.compile("0x\\p{XDigit}+");
    private static final String SIMPLE_LETTERS =
            "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final Whole LETTER =
            symbol(Character.MAX_CODE_POINT + SIMPLE_LETTERS.length(), Shapes::rankOf, Shapes::letterAt);
    private static final Whole HEX_DIGIT = symbol(15, digit -> (Integer) digit, digit -> digit);
    private static final Whole BYTE = symbol(255, each -> Byte.toUnsignedInt((Byte) each), each -> (byte) each);
    private static final Whole FLAG = oneOf(List.of(false, true));
    private static final Product RATIO = Schemas.product(
            "ratio",
            BigFraction.class,
            () -> List.of(
                    new Schema.Field("denominator", Schemas.ofType(BigInteger.class)),
                    new Schema.Field("numerator", Schemas.ofType(BigInteger.class))),
            ratio -> List.of(
                    ratio.getDenominator().abs(),
                    ratio.getNumerator().abs().multiply(BigInteger.valueOf(ratio.signum()))),
            parts -> BigFraction.of((BigInteger) parts.get(1), (BigInteger) parts.get(0)));

    private Shapes() {}

    static Schema of(Schema declared, @Nullable Object value) {
        if (value == null) {
            return Schema.Plain.JSON;
        } else if (declared instanceof Schema.Text text) {
            return isHex(value) ? hexText(value.toString().length() - 2) : letters(text);
        } else if (declared instanceof Schema.Binary binary) {
            return bytes(binary, binary.bytesOf(value).length());
        } else if (declared instanceof Schema.Choice choice) {
            return oneOf(choice.constants().values().asList());
        } else if (declared instanceof Schema.Carried) {
            return Schemas.of(value);
        }
        return declared == Schema.Plain.FLAG ? FLAG : declared == Schema.Plain.RATIO ? RATIO : declared;
    }

    static boolean isSymbol(Schema shape) {
        return shape instanceof Whole whole && whole.type() == Symbol.class;
    }

    /** Whether a value of one can stand in for a value of the other. */
    static boolean isSameKind(Schema one, Schema other) {
        if (one instanceof Whole whole && other instanceof Whole that) {
            return whole.type() == that.type()
                    && Objects.equals(whole.min(), that.min())
                    && Objects.equals(whole.max(), that.max());
        } else if (one instanceof Many many && other instanceof Many that) {
            return many.type() == that.type()
                    && many.minSize() == that.minSize()
                    && many.maxSize() == that.maxSize()
                    && isSameKind(many.item(), that.item());
        }
        return (one instanceof Schema.Variants variants && other instanceof Schema.Variants that)
                ? variants.type() == that.type()
                : one.equals(other);
    }

    /** How an id, an address or a hash is numbered; null for anything else. */
    static @Nullable Whole entity(Schema declared, Object value) {
        if (declared instanceof Whole whole) {
            return whole.isEntity() ? whole : null;
        } else if (declared instanceof Schema.Binary binary && binary.isEntity()) {
            return numbered(binary.type(), binary.minSize(), binary::bytesOf, binary::make);
        }
        int digits = declared instanceof Schema.Text && isHex(value)
                ? value.toString().length() - 2
                : 0;
        return digits == 2 * Address.LENGTH || digits == 2 * Hash.LENGTH
                ? numbered(
                        digits == 2 * Address.LENGTH ? Address.class : Hash.class,
                        digits / 2,
                        text -> Bytes.of(text.toString()),
                        Bytes::toString)
                : null;
    }

    /** The {@code Default} of a part, if it has one. */
    static Optional<Object> defaultOf(Schema shape, Object value, int part) {
        Schema own = shape instanceof Schema.Variants variants ? variants.caseOf(value) : shape;
        return own instanceof Product product && product.fields().get(part).fallback() != null
                ? RecordForm.of(product).defaultOf(part)
                : Optional.empty();
    }

    /** Like {@link Schema#withParts}, but it refuses to shorten a collection below its range, or lengthen it above. */
    static Object rebuild(Schema shape, Object value, List<Object> parts) {
        Object made = shape.withParts(value, parts);
        if (shape instanceof Many many && (many.minSize() > 0 || parts.size() > many.maxSize())) {
            int size = many.parts(made).size();
            int before = many.parts(value).size();
            checkArgument(Math.min(before, many.minSize()) <= size && size <= Math.max(before, many.maxSize()));
        }
        return made;
    }

    /** Throws {@link IllegalArgumentException} if the number is out of range. */
    static Object make(Whole whole, BigInteger number) {
        checkArgument(whole.allows(number));
        return whole.make(number);
    }

    private static boolean isHex(Object text) {
        return HEX_TEXT.matcher(text.toString()).matches();
    }

    private static Many letters(Schema.Text text) {
        return symbols(
                LETTER,
                text.minSize(),
                text.maxSize(),
                value -> Ints.asList(value.toString().codePoints().toArray()),
                letters -> new String(
                        letters.stream().mapToInt(Integer.class::cast).toArray(), 0, letters.size()));
    }

    private static Many hexText(int digits) {
        return symbols(
                HEX_DIGIT,
                digits,
                digits,
                value -> Ints.asList(value.toString()
                        .chars()
                        .skip(2)
                        .map(HexFormat::fromHexDigit)
                        .toArray()),
                all -> "0x" + String.join("", Lists.transform(all, digit -> Integer.toHexString((Integer) digit))));
    }

    /** Bytes keep their length, unless they are an array or have a range of lengths. */
    private static Many bytes(Schema.Binary binary, int length) {
        boolean free = binary.type() == byte[].class || binary.minSize() > 0 || binary.maxSize() < Integer.MAX_VALUE;
        return symbols(
                BYTE,
                free ? binary.minSize() : length,
                free ? binary.maxSize() : length,
                value -> com.google.common.primitives.Bytes.asList(
                        binary.bytesOf(value).toByteArray()),
                all -> binary.make(Bytes.of(
                        com.google.common.primitives.Bytes.toArray(Lists.transform(all, each -> (Byte) each)))));
    }

    private static Many symbols(
            Whole symbol, int least, int most, Function<Object, List<?>> reader, Function<List<Object>, Object> maker) {
        return new Many(
                Symbol.class, Many.Kind.LIST, symbol, least, most, reader.andThen(ImmutableList::copyOf), maker);
    }

    private static Whole oneOf(List<Object> constants) {
        return symbol(constants.size() - 1, constants::indexOf, constants::get);
    }

    private static Whole symbol(int most, ToIntFunction<Object> reader, IntFunction<Object> maker) {
        return new Whole(
                Symbol.class,
                Whole.Role.NUMBER,
                BigInteger.ZERO,
                BigInteger.valueOf(most),
                BigInteger.ZERO,
                value -> BigInteger.valueOf(reader.applyAsInt(value)),
                number -> maker.apply(number.intValue()));
    }

    private static Whole numbered(
            Class<?> type, int length, Function<Object, Bytes> reader, Function<Bytes, Object> maker) {
        return new Whole(
                type,
                Whole.Role.ID,
                BigInteger.ZERO,
                null,
                BigInteger.ZERO,
                reader.andThen(Bytes::toBigInteger),
                number -> maker.apply(Bytes.of(number, length)));
    }

    private static int rankOf(Object letter) {
        int simple = SIMPLE_LETTERS.indexOf((Integer) letter);
        return simple >= 0 ? simple : SIMPLE_LETTERS.length() + (Integer) letter;
    }

    private static Object letterAt(int rank) {
        int letter = rank < SIMPLE_LETTERS.length() ? SIMPLE_LETTERS.charAt(rank) : rank - SIMPLE_LETTERS.length();
        checkArgument(Character.getType(letter) != Character.SURROGATE);
        return letter;
    }
}
