package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.common.base.Ascii;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.internal.json.JsonText;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The data with which a call reverted. */
public final class Revert {
    /** The panic code of a failed {@code assert}. */
    public static final int ASSERTION = 1;

    /** The panic code of checked arithmetic. */
    public static final int OVERFLOW = 0x11;

    /** The panic code of an array index out of range. */
    public static final int BAD_INDEX = 0x32;

    private static final Function ERROR = Function.parse("Error(string)");
    private static final Function PANIC = Function.parse("Panic(uint256)");
    private static final int LONGEST_SHOWN = 200;

    private final byte[] data;

    private final boolean lacksEther;
    private final Optional<String> message;

    Revert(Receipt receipt) {
        data = receipt.output();
        lacksEther = receipt.status() == Status.INSUFFICIENT_BALANCE;
        message = argumentOf(ERROR).map(String.class::cast);
    }

    /** Whether the sender had less ether than the call was to carry, so that no code ran. */
    public boolean lacksEther() {
        return lacksEther;
    }

    /** The arguments of a custom error, such as {@code TooEarly(uint256)}; empty if it reverted in another way. */
    public Optional<Tuple> arguments(String error) {
        return argumentsOf(Function.parse(error));
    }

    /** The text of {@code require(…, "text")} or {@code revert("text")}. */
    public Optional<String> message() {
        return message;
    }

    public boolean isPanic(int code) {
        return argumentOf(PANIC).filter(BigInteger.valueOf(code)::equals).isPresent();
    }

    /** The first four bytes, which name a custom error, as {@code 0x} and lower-case hex. */
    public String selector() {
        return Hex.of(Arrays.copyOf(data, Math.min(data.length, Function.SELECTOR_LEN)));
    }

    private Optional<Object> argumentOf(Function error) {
        return argumentsOf(error).map(arguments -> arguments.get(0));
    }

    private Optional<Tuple> argumentsOf(Function error) {
        if (!Arrays.equals(
                data, 0, Math.min(data.length, Function.SELECTOR_LEN), error.selector(), 0, Function.SELECTOR_LEN)) {
            return Optional.empty();
        }
        try {
            return Optional.of(error.decodeCall(ByteBuffer.wrap(data)));
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return Optional.empty();
        }
    }

    /** One short line, the same for every revert of a kind. */
    @Override
    public String toString() {
        return lacksEther
                ? "too little ether"
                : message()
                        .map(text -> JsonText.write(Value.of(Ascii.truncate(text, LONGEST_SHOWN, "..."))))
                        .or(() -> argumentOf(PANIC).map(code -> "panic " + Word.of((BigInteger) code)))
                        .orElseGet(() -> data.length == 0 ? "no data" : "custom error " + selector());
    }
}
