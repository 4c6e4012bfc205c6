package dev.chainstep.sut.evm.internal.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.util.FastHex;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import java.util.function.Supplier;

/** Bytes and numbers as JSON-RPC writes them. */
public final class Wire {
    private Wire() {}

    public static String hex(byte[] bytes) {
        return "0x" + FastHex.encodeToString(bytes);
    }

    public static byte[] bytes(String text) {
        checkArgument(text.startsWith("0x"), "expected 0x and hex digits");
        return FastHex.decode(text, 2, text.length() - 2);
    }

    static byte[] bytes(Value text) {
        return bytes(text.asText());
    }

    static Word word(Value text) {
        return Word.parse(text.asText());
    }

    /** An answer of a shape that anvil never gives is no fault of the contracts. */
    public static <T> T understanding(Supplier<T> exchange) {
        try {
            return exchange.get();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new NoVerdictException("the node does not answer as anvil 1.7 does: " + e.getMessage(), e);
        }
    }
}
