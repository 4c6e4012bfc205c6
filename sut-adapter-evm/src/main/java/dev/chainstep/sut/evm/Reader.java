package dev.chainstep.sut.evm;

import dev.chainstep.sut.NoVerdictException;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A contract that makes many static calls in one. It takes a run of (address, length, call data) and returns a run of
 * (success, length, return data), where the first two of each are words and the data is not padded.
 */
final class Reader {
    /** "chainstep" in ASCII. */
    static final String ADDRESS = "0x0000000000000000000000636861696e73746570";

    // The stack holds `out`, the end of the output in memory, and `in`, the next entry of the input.
    static final String CODE = "0x"
            + "60006000" // out = 0, in = 0
            + "5b" // 0x04:
            + "368110600f57" // if in < calldatasize, go to 0x0f
            + "506000f3" // return memory[0, out)
            + "5b" // 0x0f:
            + "8060200135" // length = calldata[in + 32]
            + "80826040018437" // copy calldata[in + 64, +length) to memory[out]
            + "600080828585355afa" // success = staticcall(gas, calldata[in], memory[out, +length))
            + "8352" // memory[out] = success
            + "0160400190" // in += length + 64
            + "3d8160200152" // memory[out + 32] = returndatasize
            + "604001" // out += 64
            + "3d6000823e" // copy the return data to memory[out]
            + "3d0190" // out += returndatasize
            + "600456"; // go to 0x04

    private Reader() {}

    static byte[] encode(List<Call> calls) {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        for (Call call : calls) {
            byte[] data = call.data();
            input.writeBytes(Hex.word(call.to().value()));
            input.writeBytes(Hex.word(BigInteger.valueOf(data.length)));
            input.writeBytes(data);
        }
        return input.toByteArray();
    }

    static List<Result> decode(List<Call> calls, byte[] output) {
        ByteBuffer rest = ByteBuffer.wrap(output);
        List<Result> results = new ArrayList<>(calls.size());
        for (Call call : calls) {
            if (rest.remaining() < 2 * Hex.WORD) {
                throw new NoVerdictException("the node has lost its state: something else has reset or reverted it");
            }
            boolean ok = nextWord(rest) == 1;
            byte[] data = new byte[nextWord(rest)];
            rest.get(data);
            results.add(new Result(call, ok, data));
        }
        return results;
    }

    private static int nextWord(ByteBuffer buffer) {
        return buffer.position(buffer.position() + Hex.WORD - Integer.BYTES).getInt();
    }
}
