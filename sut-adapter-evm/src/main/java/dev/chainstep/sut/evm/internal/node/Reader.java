package dev.chainstep.sut.evm.internal.node;

import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A contract that makes many static calls in one. It takes a run of (address, length, call data) and returns a run of
 * (success, length, return data), where the first two of each are words and the data is not padded.
 */
public final class Reader {
    /** "chainstep" in ASCII. */
    public static final Word ADDRESS = Word.parse("0x636861696e73746570");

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

    public static byte[] encode(List<Request> calls) {
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        for (Request call : calls) {
            input.writeBytes(requireNonNull(call.to()).toBytes());
            input.writeBytes(Word.of(call.data().length).toBytes());
            input.writeBytes(call.data());
        }
        return input.toByteArray();
    }

    /** The receipts tell only success and output. */
    public static List<Receipt> decode(List<Request> calls, byte[] output) {
        ByteBuffer rest = ByteBuffer.wrap(output);
        List<Receipt> receipts = new ArrayList<>(calls.size());
        for (Request call : calls) {
            if (rest.remaining() < 2 * Word.BYTES) {
                throw new NoVerdictException("the node has lost its state: something else has reset or reverted it");
            }
            Status status = nextWord(rest) == 1 ? Status.SUCCESS : Status.REVERT;
            byte[] data = new byte[nextWord(rest)];
            rest.get(data);
            receipts.add(new Receipt(status, data, 0, List.of(), requireNonNull(call.to())));
        }
        return receipts;
    }

    private static int nextWord(ByteBuffer buffer) {
        return buffer.position(buffer.position() + Word.BYTES - Integer.BYTES).getInt();
    }
}
