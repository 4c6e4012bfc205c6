package dev.chainstep.sut.evm.contracts.internal.build;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Shorts;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Code as compiled: it has zeros where the addresses of libraries and the values of immutables will be. */
public final class Bytecode {
    private static final int PLACEHOLDER_DIGITS = 40;

    private final byte[] template;
    private final Map<Integer, String> placeholders = new TreeMap<>();
    private final Supplier<SourceMap> sourceMap;

    /** The source map is asked for only when it is needed, because Hardhat keeps it in a file of many megabytes. */
    Bytecode(String hex, Function<byte[], SourceMap> sourceMap) {
        StringBuilder digits = new StringBuilder(hex.startsWith("0x") ? hex.substring(2) : hex);
        for (int at = digits.indexOf("__"); at >= 0; at = digits.indexOf("__", at)) {
            int end = Math.min(at + PLACEHOLDER_DIGITS, digits.length());
            placeholders.put(at / 2, digits.substring(at, end));
            digits.replace(at, end, "0".repeat(PLACEHOLDER_DIGITS));
        }
        this.template = HexFormat.of().parseHex(digits);
        this.sourceMap = Suppliers.memoize(() -> sourceMap.apply(template));
    }

    public boolean isEmpty() {
        return template.length == 0;
    }

    public int length() {
        return template.length;
    }

    /** A library's code begins by comparing its address, still zero, with the one that it runs at. */
    public boolean isLibrary() {
        return HexFormat.of().formatHex(template, 0, Math.min(length(), 23)).equals("73" + "00".repeat(20) + "3014");
    }

    /** Without the metadata at its end, whose length the last two bytes give. */
    public byte[] instructions() {
        int metadata = length() < 2
                ? 0
                : 2 + Short.toUnsignedInt(Shorts.fromBytes(template[length() - 2], template[length() - 1]));
        boolean isCborMap = metadata > 2 && metadata < length() && (template[length() - metadata] & 0xf8) == 0xa0;
        return Arrays.copyOf(template, length() - (isCborMap ? metadata : 0));
    }

    public SourceMap sourceMap() {
        return sourceMap.get();
    }

    Collection<String> placeholders() {
        return placeholders.values();
    }

    /** Puts an address in the place of each library's placeholder. */
    public byte[] linked(Function<String, byte[]> addresses) {
        byte[] code = template.clone();
        placeholders.forEach((at, placeholder) ->
                System.arraycopy(addresses.apply(placeholder), 0, code, at, PLACEHOLDER_DIGITS / 2));
        return code;
    }

    /** Whether the code begins with this one, whatever stands in the place of its zeros. */
    public boolean begins(byte[] code) {
        if (isEmpty() || code.length < template.length) {
            return false;
        }
        for (int i = 0; i < template.length; i++) {
            if (template[i] != code[i] && template[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether this code holds the other, as it does that of a contract which it makes with {@code new}. */
    public boolean embeds(Bytecode other) {
        return !other.isEmpty()
                && !Arrays.equals(template, other.template)
                && Bytes.indexOf(template, other.template) >= 0;
    }
}
