package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Function;
import com.google.common.base.Ascii;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The data with which a call reverted. */
public final class Revert {
    /** The panic code of checked arithmetic. */
    public static final int OVERFLOW = 0x11;

    /** The panic code of an array index out of range. */
    public static final int BAD_INDEX = 0x32;

    private static final Function ERROR = Function.parse("Error(string)");
    private static final Function PANIC = Function.parse("Panic(uint256)");
    private static final int LONGEST_SHOWN = 200;

    private final byte[] data;

    Revert(byte[] data) {
        this.data = data;
    }

    /** The text of {@code require(…, "text")} or {@code revert("text")}. */
    public Optional<String> message() {
        return argumentOf(ERROR).map(String.class::cast);
    }

    public boolean isPanic(int code) {
        return argumentOf(PANIC).filter(BigInteger.valueOf(code)::equals).isPresent();
    }

    /** The first four bytes, which name a custom error, as {@code 0x} and lower-case hex. */
    public String selector() {
        return Hex.of(Arrays.copyOf(data, Math.min(data.length, Function.SELECTOR_LEN)));
    }

    private Optional<Object> argumentOf(Function error) {
        if (!selector().equals(Hex.of(error.selector()))) {
            return Optional.empty();
        }
        try {
            return Optional.of(error.decodeCall(ByteBuffer.wrap(data)).get(0));
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return Optional.empty();
        }
    }

    /** One short line, the same for every revert of a kind. */
    @Override
    public String toString() {
        return message()
                .map(text -> JsonText.write(Value.of(Ascii.truncate(text, LONGEST_SHOWN, "..."))))
                .or(() -> argumentOf(PANIC).map(code -> "panic " + Hex.quantity((BigInteger) code)))
                .orElseGet(() -> data.length == 0 ? "no data" : "custom error " + selector());
    }
}
