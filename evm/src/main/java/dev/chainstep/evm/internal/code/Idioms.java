package dev.chainstep.evm.internal.code;

import java.util.ArrayDeque;
import java.util.Deque;

/** Guesses at what a compiler meant. No result depends on them. */
final class Idioms {
    private static final int LONGEST_WAY_TO_A_REVERT = 100;

    private Idioms() {}

    /** Whether the code at a pc seems only to put an error together, and revert. */
    static boolean leadsToRevert(Code code, int start) {
        Deque<Integer> labels = new ArrayDeque<>();
        int pc = start;
        for (int count = 0; count < LONGEST_WAY_TO_A_REVERT; count++) {
            Opcode opcode = code.opcodeAt(pc);
            if (opcode == Opcode.JUMP && !labels.isEmpty()) {
                pc = labels.pop();
                continue;
            } else if (opcode.endsBlock()) {
                return opcode == Opcode.REVERT || opcode == Opcode.INVALID;
            } else if (opcode == Opcode.PUSH
                    && code.isJumpDestination(code.pushedAt(pc).clamped())) {
                labels.push((int) code.pushedAt(pc).w0());
            }
            pc = code.after(pc);
        }
        return false;
    }

    /** Compilers also test equality by a difference, and a value by itself, just before a jump. */
    static boolean compares(Code code, Opcode previous, int pc) {
        return switch (code.opcodeAt(pc)) {
            case LT, GT, SLT, SGT, EQ -> true;
            case SUB, XOR -> decidesJump(code, pc);
            case ISZERO ->
                switch (previous) {
                    case LT, GT, SLT, SGT, EQ, SUB, XOR, ISZERO -> false;
                    default -> decidesJump(code, pc);
                };
            default -> false;
        };
    }

    private static boolean decidesJump(Code code, int pc) {
        int next = code.after(pc);
        while (code.opcodeAt(next) == Opcode.ISZERO) {
            next++;
        }
        return code.opcodeAt(next) == Opcode.PUSH && code.opcodeAt(code.after(next)) == Opcode.JUMPI;
    }
}
