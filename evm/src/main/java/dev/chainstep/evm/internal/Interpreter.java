package dev.chainstep.evm.internal;

import static dev.chainstep.evm.internal.word.Word.LIMBS;
import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Program;
import dev.chainstep.evm.internal.instructions.Arithmetic;
import dev.chainstep.evm.internal.instructions.Bitwise;
import dev.chainstep.evm.internal.instructions.Comparison;
import dev.chainstep.evm.internal.instructions.Instructions;
import dev.chainstep.evm.internal.instructions.MemoryAccess;
import dev.chainstep.evm.internal.instructions.Stack;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import org.jspecify.annotations.Nullable;

/** Runs a frame's code. */
final class Interpreter {
    private Interpreter() {}

    /** Null if it stops to wait for a message that it sends. */
    static @Nullable Exit run(Frame frame) {
        Program program = frame.message.code().program(frame.environment.tracer() != null);
        try {
            loop(frame, program);
            return frame.status == null
                    ? null
                    : new Exit(frame.status, frame.gas, frame.output, program.pcOf(frame.step));
        } catch (Halt halt) {
            return Exit.halted(halt.status, program.pcOf(frame.step));
        }
    }

    // The top of the stack and the place in the program are locals, so that they can stay in registers.
    private static void loop(Frame frame, Program program) {
        Tracer tracer = frame.environment.tracer();
        long[] steps = program.steps;
        long[] stack = frame.stack;
        int top = frame.top;
        int next = frame.step + 1;
        while (true) {
            long step = steps[next++];
            long operand = step >>> Program.KIND_BITS;
            switch ((int) step & 0xff) {
                case Program.BLOCK -> {
                    frame.step = next - 1;
                    enter(frame, operand, top / LIMBS + 1);
                    if (tracer != null) {
                        tracer.block(frame.message.code(), program.pcOf(next - 1));
                    }
                }
                case Program.PUSH -> Stack.put(stack, top += LIMBS, operand);
                case Program.PUSH_WIDE -> Stack.copy(program.constants, (int) operand, stack, top += LIMBS);
                case Program.DUP -> Stack.copy(stack, top - (int) operand, stack, top += LIMBS);
                case Program.SWAP -> Stack.swap(stack, top, top - (int) operand);
                case Program.POP -> top -= LIMBS;
                case Program.JUMP -> {
                    next = program.target(Stack.clamped(stack, top));
                    top -= LIMBS;
                }
                case Program.JUMPI -> {
                    if (branches(frame, program, next - 1, !Stack.isZero(stack, top - LIMBS))) {
                        next = program.target(Stack.clamped(stack, top));
                    }
                    top -= 2 * LIMBS;
                }
                case Program.JUMP_TO -> next = (int) operand;
                case Program.JUMPI_TO -> {
                    if (branches(frame, program, next - 1, !Stack.isZero(stack, top))) {
                        next = (int) operand;
                    }
                    top -= LIMBS;
                }
                case Program.ADD -> {
                    Arithmetic.add(stack, top);
                    top -= LIMBS;
                }
                case Program.SUB -> {
                    Arithmetic.sub(stack, top);
                    top -= LIMBS;
                }
                case Program.AND -> {
                    Bitwise.and(stack, top);
                    top -= LIMBS;
                }
                case Program.LT -> {
                    Comparison.lt(stack, top);
                    top -= LIMBS;
                }
                case Program.GT -> {
                    Comparison.gt(stack, top);
                    top -= LIMBS;
                }
                case Program.EQ -> {
                    Comparison.eq(stack, top);
                    top -= LIMBS;
                }
                case Program.ISZERO -> Comparison.isZero(stack, top);
                case Program.MLOAD -> MemoryAccess.mload(frame, stack, top);
                case Program.MSTORE -> {
                    MemoryAccess.mstore(frame, stack, top);
                    top -= 2 * LIMBS;
                }
                case Program.PROBE -> probe(frame, program.pcOf(next), Opcode.of((int) operand), top);
                case Program.OTHER -> {
                    frame.step = next - 1;
                    frame.top = top;
                    Instructions.execute((int) operand, frame);
                    if (frame.status != null || frame.child != null) {
                        return;
                    }
                    top = frame.top;
                }
                default -> throw new Halt(Status.BAD_JUMP);
            }
        }
    }

    private static void enter(Frame frame, long block, int height) {
        if (height < Program.needOf(block)) {
            throw new Halt(Status.STACK_UNDERFLOW);
        } else if (height + Program.growthOf(block) > Program.STACK_LIMIT) {
            throw new Halt(Status.STACK_OVERFLOW);
        }
        frame.charge(Program.gasOf(block));
    }

    private static boolean branches(Frame frame, Program program, int step, boolean taken) {
        Tracer tracer = frame.environment.tracer();
        if (tracer != null) {
            tracer.branched(frame.message.code(), program.pcOf(step), taken);
        }
        return taken;
    }

    private static void probe(Frame frame, int pc, Opcode opcode, int top) {
        Word right = opcode == Opcode.ISZERO ? Word.ZERO : Word.read(frame.stack, top - LIMBS);
        requireNonNull(frame.environment.tracer())
                .compared(frame.message.code(), pc, opcode, Word.read(frame.stack, top), right);
    }
}
