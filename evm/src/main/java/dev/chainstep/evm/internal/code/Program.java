package dev.chainstep.evm.internal.code;

import dev.chainstep.evm.internal.word.Word;

/**
 * Code as the interpreter runs it. A step is a kind, in the low byte of a long, and an operand above it. The commonest
 * instructions have kinds of their own, and a {@link #BLOCK} checks gas and stack for a whole run of them.
 */
public final class Program {
    /** Where a jump to no JUMPDEST leads. It is step 0, and a program starts at step 1. */
    public static final int BAD_JUMP = 0;

    /** Its operand is read by {@link #gasOf}, {@link #needOf} and {@link #growthOf}. */
    public static final int BLOCK = 1;

    /** Its operand is a place in {@link #constants}. */
    public static final int PUSH = 2;

    /** The operand of this and the next is how far below the top the other word lies. */
    public static final int DUP = 3;

    public static final int SWAP = 4;

    /** Its operand is how many words to pop. */
    public static final int POP = 5;

    public static final int JUMP = 6;
    public static final int JUMPI = 7;

    /** This and the next are a push and its jump. The operand is the step to go to. */
    public static final int JUMP_TO = 8;

    public static final int JUMPI_TO = 9;

    /** ISZERO and then {@link #JUMPI_TO}. */
    public static final int JUMP_IF_ZERO_TO = 10;

    public static final int ADD = 11;
    public static final int SUB = 12;
    public static final int AND = 13;
    public static final int LT = 14;
    public static final int GT = 15;
    public static final int EQ = 16;
    public static final int ISZERO = 17;
    public static final int MLOAD = 18;
    public static final int MSTORE = 19;

    /** Shows a tracer the operands of a comparison. The operand of this and the next is an instruction's byte. */
    public static final int PROBE = 20;

    public static final int OTHER = 21;

    public static final int KIND_BITS = 8;
    public static final int STACK_LIMIT = 1024;

    private static final int DEPTH_BITS = 11;
    private static final int DEEPEST = (1 << DEPTH_BITS) - 1;

    public final long[] steps;
    public final Word[] constants;
    private final int[] pcs;
    private final int[] targets;

    Program(long[] steps, Word[] constants, int[] pcs, int[] targets) {
        this.steps = steps;
        this.constants = constants;
        this.pcs = pcs;
        this.targets = targets;
    }

    public int pcOf(int step) {
        return pcs[step];
    }

    /** The step to which a jump to pc leads. */
    public int target(long pc) {
        return pc < targets.length ? targets[(int) pc] : BAD_JUMP;
    }

    static long block(long gas, int need, int growth) {
        return (gas << DEPTH_BITS | Math.min(need, DEEPEST)) << DEPTH_BITS | Math.min(growth, DEEPEST);
    }

    public static long gasOf(long block) {
        return block >>> (2 * DEPTH_BITS);
    }

    /** How many words a block needs on the stack. */
    public static int needOf(long block) {
        return ((int) block >>> DEPTH_BITS) & DEEPEST;
    }

    /** How many words a block adds to the stack, at its highest. */
    public static int growthOf(long block) {
        return (int) block & DEEPEST;
    }
}
