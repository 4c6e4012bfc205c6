package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.code.Register;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.Arrays;
import java.util.List;

/** MLOAD to MCOPY, and the other instructions that only read memory: KECCAK256 and LOG. */
public final class MemoryAccess {
    private MemoryAccess() {}

    public static void mload(Frame frame, Register start, Register out) {
        int offset = frame.reach(start.get().clamped(), Word.BYTES);
        out.set(Word.at(frame.memory.bytes(), offset));
    }

    public static void mstore(Frame frame, Register start, Register value) {
        int offset = frame.reach(start.get().clamped(), Word.BYTES);
        value.get().write(frame.memory.bytes(), offset);
    }

    static void mstore8(Frame frame) {
        int offset = frame.reach(frame.popClamped(), 1);
        frame.memory.bytes()[offset] = (byte) frame.pop().w0();
    }

    static void mcopy(Frame frame) {
        long destination = frame.popClamped();
        long source = frame.popClamped();
        long size = frame.popClamped();
        int to = frame.reach(destination, size);
        int from = frame.reach(source, size);
        frame.charge(Gas.COPY_WORD * Bytes.words(size));
        System.arraycopy(frame.memory.bytes(), from, frame.memory.bytes(), to, (int) size);
    }

    static void keccak(Frame frame) {
        long start = frame.popClamped();
        long size = frame.popClamped();
        int offset = frame.reach(start, size);
        frame.charge(Gas.KECCAK_WORD * Bytes.words(size));
        Word hash = frame.environment.keccak().of(frame.memory.bytes(), offset, (int) size);
        Tracer tracer = frame.environment.tracer();
        if (tracer != null) {
            tracer.hashed(frame.memory.bytes(), offset, (int) size, hash);
        }
        frame.push(hash);
    }

    static void log(Frame frame, int topicCount) {
        frame.requireWritable();
        byte[] data = frame.popBytes();
        frame.charge(Gas.LOG_TOPIC * topicCount + Gas.LOG_BYTE * data.length);
        Word[] topics = new Word[topicCount];
        Arrays.setAll(topics, index -> frame.pop());
        frame.environment.substate().log(new Log(frame.account.address, List.of(topics), data));
    }
}
