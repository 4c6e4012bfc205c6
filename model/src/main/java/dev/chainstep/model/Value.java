package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.math.BigInteger;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value in an observation. Values are equal when they mean the same: {@code 5} and {@code "5"}, {@code "0.25"}
 * and {@code "1/4"}, objects with their fields in any order. The accessors throw {@link WrongValueException} when the
 * value is of another kind.
 */
public sealed interface Value permits Numeral, Value.Text, Value.Bool, Value.Items, Fields, Value.Null {
    /** An integer that is written as a JSON number. */
    static Value of(long number) {
        return Numeral.of(number, false);
    }

    static Value of(boolean flag) {
        return flag ? Bool.TRUE : Bool.FALSE;
    }

    /** A string. One that spells a number or a ratio equals that number, but {@link #admits} only its own spelling. */
    static Value of(String text) {
        Numeral numeral = Numeral.parse(text);
        return numeral != null ? numeral : new Text(text, false);
    }

    /** An integer that is written as a decimal string. */
    static Value amount(long number) {
        return Numeral.of(number, true);
    }

    static Value amount(BigInteger number) {
        return Numeral.of(number, true);
    }

    /** A ratio that is written as a reduced fraction, such as {@code "3/10"} or {@code "0/1"}. */
    static Value fraction(BigFraction ratio) {
        return Numeral.fraction(ratio);
    }

    static Value list(Iterable<? extends Value> items) {
        return new Items(ImmutableList.copyOf(items));
    }

    static Value list(Value... items) {
        return new Items(ImmutableList.copyOf(items));
    }

    static Value object(Map<String, ? extends Value> fields) {
        Fields.Builder object = new Fields.Builder();
        fields.forEach(object::put);
        return object.build();
    }

    /** Converts anything that an {@link Operation} may hold. A set becomes a sorted list. */
    static Value from(@Nullable Object plain) {
        return PlainValues.convert(plain);
    }

    /** Like {@code equals}, except that where this value was made from a string, the other must be spelled alike. */
    default boolean admits(@Nullable Value actual) {
        return equals(actual);
    }

    default long asLong() {
        throw new WrongValueException("an integer", this);
    }

    default BigInteger asBigInteger() {
        throw new WrongValueException("an integer", this);
    }

    default BigFraction asRatio() {
        throw new WrongValueException("a ratio such as \"0.25\" or \"1/3\"", this);
    }

    default String asText() {
        throw new WrongValueException("a string", this);
    }

    default boolean asBoolean() {
        throw new WrongValueException("true or false", this);
    }

    default ImmutableList<Value> asList() {
        throw new WrongValueException("a list", this);
    }

    default ImmutableMap<String, Value> asObject() {
        return asFields().asObject();
    }

    /** Like {@link #asObject}, without making a map. */
    default Fields asFields() {
        throw new WrongValueException("an object", this);
    }

    default Value field(String name) {
        Value field = asFields().get(name);
        if (field == null) {
            throw new WrongValueException("an object with \"" + name + "\"", this);
        }
        return field;
    }

    /** A string that spells no number; made by {@link Value#of(String)}. */
    final class Text implements Value {
        private final String text;
        private final int hash;

        /** Whether it stands for bytes, whose hex digits may be in either case. */
        private final boolean ofBytes;

        Text(String text, boolean ofBytes) {
            this.ofBytes = ofBytes;
            this.text = text;
            hash = text.hashCode();
        }

        boolean isHex() {
            return ofBytes ? text.length() > 2 : Key.isHex(text);
        }

        @Override
        public String asText() {
            return text;
        }

        @Override
        public boolean admits(@Nullable Value actual) {
            return equals(actual)
                    || (ofBytes && actual instanceof Text that && Ascii.equalsIgnoreCase(text, that.text));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Text that && hash == that.hash && text.equals(that.text));
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    enum Bool implements Value {
        TRUE,
        FALSE;

        @Override
        public boolean asBoolean() {
            return this == TRUE;
        }

        @Override
        public String toString() {
            return String.valueOf(asBoolean());
        }
    }

    record Items(ImmutableList<Value> asList) implements Value {
        @Override
        public boolean admits(@Nullable Value actual) {
            boolean alike =
                    actual instanceof Items && asList.size() == actual.asList().size();
            for (int i = 0; alike && actual != this && i < asList.size(); i++) {
                alike = asList.get(i).admits(requireNonNull(actual).asList().get(i));
            }
            return alike;
        }

        @Override
        public String toString() {
            return asList.toString();
        }
    }

    /** JSON's {@code null} inside a list or an object. An absent key is Java's {@code null}. */
    enum Null implements Value {
        NULL;

        @Override
        public String toString() {
            return "null";
        }
    }

    /** A value is not of the kind that its reader needs. */
    final class WrongValueException extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        public WrongValueException(String expected, Value found) {
            super("expected " + expected + ", found " + Ascii.truncate(quoted(found), 80, "..."));
        }

        private static String quoted(Value value) {
            boolean isString = value instanceof Value.Text || (value instanceof Numeral numeral && numeral.isQuoted());
            return isString ? "\"" + value + "\"" : value.toString();
        }
    }
}
