package dev.chainstep.evm.internal;

import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Program;
import dev.chainstep.evm.internal.instructions.Instructions;
import dev.chainstep.evm.internal.instructions.MemoryAccess;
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
        Word[] constants = program.constants;
        Word[] stack = frame.stack;
        int top = frame.top;
        int next = frame.step + 1;
        while (true) {
            long step = steps[next++];
            int operand = (int) (step >>> Program.KIND_BITS);
            switch ((int) step & 0xff) {
                case Program.BLOCK -> {
                    frame.step = next - 1;
                    stack = enter(frame, step >>> Program.KIND_BITS, stack, top + 1);
                    if (tracer != null) {
                        tracer.block(frame.message.code(), program.pcOf(next - 1));
                    }
                }
                case Program.PUSH -> stack[++top] = constants[operand];
                case Program.DUP -> {
                    stack[top + 1] = stack[top - operand];
                    top++;
                }
                case Program.SWAP -> {
                    Word other = stack[top - operand];
                    stack[top - operand] = stack[top];
                    stack[top] = other;
                }
                case Program.POP -> top -= operand;
                case Program.JUMP -> next = program.target(stack[top--].clamped());
                case Program.JUMPI -> {
                    int target = program.target(stack[top--].clamped());
                    next = branch(frame, program, next, !stack[top--].isZero(), target);
                }
                case Program.JUMP_TO -> next = operand;
                case Program.JUMPI_TO -> next = branch(frame, program, next, !stack[top--].isZero(), operand);
                case Program.JUMP_IF_ZERO_TO -> next = branch(frame, program, next, stack[top--].isZero(), operand);
                case Program.ADD -> stack[--top] = stack[top + 1].plus(stack[top]);
                case Program.SUB -> stack[--top] = stack[top + 1].minus(stack[top]);
                case Program.AND -> stack[--top] = stack[top + 1].and(stack[top]);
                case Program.LT -> stack[--top] = Word.of(stack[top + 1].isBelow(stack[top]));
                case Program.GT -> stack[--top] = Word.of(stack[top].isBelow(stack[top + 1]));
                case Program.EQ -> stack[--top] = Word.of(stack[top + 1].equals(stack[top]));
                case Program.ISZERO -> stack[top] = Word.of(stack[top].isZero());
                case Program.MLOAD -> stack[top] = MemoryAccess.mload(frame, stack[top]);
                case Program.MSTORE -> MemoryAccess.mstore(frame, stack[top--], stack[top--]);
                case Program.PROBE -> probe(frame, program.pcOf(next - 1), Opcode.of(operand), top);
                case Program.OTHER -> {
                    frame.step = next - 1;
                    frame.top = top;
                    Instructions.execute(operand, frame);
                    if (frame.status != null || frame.child != null) {
                        return;
                    }
                    top = frame.top;
                }
                default -> throw new Halt(Status.BAD_JUMP);
            }
        }
    }

    /** Pays for a block, and gives a stack that can hold it. */
    private static Word[] enter(Frame frame, long block, Word[] stack, int height) {
        if (height < Program.needOf(block)) {
            throw new Halt(Status.STACK_UNDERFLOW);
        }
        frame.charge(Program.gasOf(block));
        int highest = height + Program.growthOf(block);
        return highest > stack.length ? frame.growStack(highest) : stack;
    }

    /** The step that follows a JUMPI. */
    private static int branch(Frame frame, Program program, int next, boolean taken, int target) {
        Tracer tracer = frame.environment.tracer();
        if (tracer != null) {
            tracer.branched(frame.message.code(), program.pcOf(next - 1), taken);
        }
        return taken ? target : next;
    }

    private static void probe(Frame frame, int pc, Opcode opcode, int top) {
        Word right = opcode == Opcode.ISZERO ? Word.ZERO : frame.stack[top - 1];
        requireNonNull(frame.environment.tracer()).compared(frame.message.code(), pc, opcode, frame.stack[top], right);
    }
}
