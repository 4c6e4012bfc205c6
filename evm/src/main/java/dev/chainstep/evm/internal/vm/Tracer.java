package dev.chainstep.evm.internal.vm;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;

/** Watches code run. It is also told of what a revert undoes later. It must not use the machine or change its state. */
public interface Tracer {
    /** A call or a creation starts, even if it has no code to run. */
    default void entered(Message message) {}

    default void exited(Message message, Exit exit) {}

    /** A run of instructions starts, which goes on to {@link Code#endOfBlock} unless the frame halts. */
    default void block(Code code, int pc) {}

    /** A JUMPI. */
    default void branched(Code code, int pc, boolean taken) {}

    /**
     * LT, GT, SLT, SGT or EQ is about to run; or SUB, XOR or ISZERO that decides a jump.
     *
     * @param left the top of the stack
     * @param right the word below it, or zero for ISZERO
     */
    default void compared(Code code, int pc, Opcode opcode, Word left, Word right) {}

    default void loaded(Word address, Word key, Word value) {}

    default void stored(Word address, Word key, Word before, Word after) {}

    /** KECCAK256. The memory is the frame's own, and changes later. */
    default void hashed(byte[] memory, int offset, int size, Word hash) {}
}
