package dev.chainstep.sut.evm.contracts.internal.abi;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A type of the ABI. Its {@code toString()} is its canonical name, as in a signature. */
public sealed interface AbiType {
    /** The length of an array or of bytes that have no fixed one. */
    int DYNAMIC = -1;

    Pattern NAME = Pattern.compile("(u?)(int|bytes|address|bool|string|tuple|function)(\\d*)");

    /**
     * @param declared the type as the source names it, such as {@code contract IERC20}; may be empty
     * @param components the fields, if it is a tuple or an array of them
     */
    static AbiType parse(String type, String declared, Struct components) {
        if (type.endsWith("]")) {
            int open = type.lastIndexOf('[');
            checkArgument(open > 0, "unknown type %s", type);
            String length = type.substring(open + 1, type.length() - 1);
            return new Array(parse(type.substring(0, open), declared, components), sizeOr(length, DYNAMIC));
        }
        Matcher name = NAME.matcher(type);
        checkArgument(name.matches(), "unknown type %s", type);
        return switch (name.group(2)) {
            case "int" -> new Int(sizeOr(name.group(3), 256), name.group(1).isEmpty(), declared.startsWith("enum "));
            case "bytes" -> new Binary(sizeOr(name.group(3), DYNAMIC), type);
            case "function" -> new Binary(24, type);
            case "address" -> new Account(declared.startsWith("contract "));
            case "bool" -> new Bool();
            case "string" -> new Text();
            default -> components;
        };
    }

    private static int sizeOr(String digits, int fallback) {
        return digits.isEmpty() ? fallback : Integer.parseInt(digits);
    }

    /** Its values are {@code BigInteger}s. */
    record Int(int bits, boolean signed, boolean isEnum) implements AbiType {
        public static final Int UINT256 = new Int(256, false, false);

        public BigInteger min() {
            return signed ? BigInteger.ONE.shiftLeft(bits - 1).negate() : BigInteger.ZERO;
        }

        public BigInteger max() {
            return BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits).subtract(BigInteger.ONE);
        }

        @Override
        public String toString() {
            return (signed ? "int" : "uint") + bits;
        }
    }

    /** Its values are {@code Boolean}s. */
    record Bool() implements AbiType {
        @Override
        public String toString() {
            return "bool";
        }
    }

    /** Its values are {@link Party} objects. */
    record Account(boolean isContract) implements AbiType {
        @Override
        public String toString() {
            return "address";
        }
    }

    /** Its values are {@code Bytes}. */
    record Binary(int length, String name) implements AbiType {
        @Override
        public String toString() {
            return name;
        }
    }

    /** Its values are {@code String}s. */
    record Text() implements AbiType {
        @Override
        public String toString() {
            return "string";
        }
    }

    /** Its values are lists. */
    record Array(AbiType item, int length) implements AbiType {
        @Override
        public String toString() {
            return item + (length == DYNAMIC ? "[]" : "[" + length + "]");
        }
    }

    /** Its values are lists, with an item for each field. */
    record Struct(List<Parameter> fields) implements AbiType {
        public static final Struct EMPTY = new Struct(List.of());

        @Override
        public String toString() {
            return fields.stream().map(field -> field.type().toString()).collect(Collectors.joining(",", "(", ")"));
        }
    }

    /** The type of an item of an array, or of a field of a struct. */
    default AbiType part(int index) {
        return this instanceof Array array
                ? array.item()
                : ((Struct) this).fields().get(index).type();
    }
}
