package dev.chainstep.evm.internal.code;

import org.jspecify.annotations.Nullable;

/** An instruction whose operands lie in known registers. Only the {@link Translator} writes its fields. */
public final class Step {
    static final Register[] NO_REGISTERS = {};

    private static final Register UNUSED = new Register();

    /** Why the code cannot go on, where that was known before it ran. */
    public enum Flaw {
        INVALID_OPCODE,
        STACK_UNDERFLOW,
        STACK_OVERFLOW,
        BAD_JUMP
    }

    public final Opcode opcode;
    public final int pc;

    /** Its fixed gas, and that of the instructions before it that needed no step. */
    public final int gas;

    /** What it pops, from the top down. The first two are also {@link #a} and {@link #b}. */
    public final Register[] inputs;

    public final Register a;
    public final Register b;
    public Register out = UNUSED;

    /** Null only after a step that never goes on. */
    public @Nullable Step next;

    /** For a JUMP, and for that side of a JUMPI which is not {@link #next}. */
    public @Nullable Edge edge;

    /** For a JUMPI, whose only input is its condition: whether zero makes it jump, as when an ISZERO came first. */
    public boolean jumpsOnZero;

    /** For a JUMPI: whether zero takes the edge. */
    public boolean leavesOnZero;

    /** For an SLOAD: whether the code asks only if the value is zero. */
    public boolean isOnlyTested;

    /** For a call or a creation: the registers that are needed afterwards. */
    public Register[] live = NO_REGISTERS;

    /** For an INVALID, which also stands for the other flaws. */
    public Flaw flaw = Flaw.INVALID_OPCODE;

    /** Null unless the program is for a tracer, and it has something to hear. */
    public @Nullable Probe probe;

    Step(Opcode opcode, int pc, int gas, Register... inputs) {
        this.opcode = opcode;
        this.pc = pc;
        this.gas = gas;
        this.inputs = inputs;
        a = inputs.length > 0 ? inputs[0] : UNUSED;
        b = inputs.length > 1 ? inputs[1] : UNUSED;
    }

    /**
     * What a tracer hears before a step runs.
     *
     * @param blocks the pcs of the blocks that were entered since the last step
     * @param compares whether the step's inputs are those of a comparison
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Probe(int[] blocks, boolean compares) {}
}
