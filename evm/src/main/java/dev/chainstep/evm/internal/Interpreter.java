package dev.chainstep.evm.internal;

import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Register;
import dev.chainstep.evm.internal.code.Step;
import dev.chainstep.evm.internal.instructions.Instructions;
import dev.chainstep.evm.internal.instructions.MemoryAccess;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import org.jspecify.annotations.Nullable;

/** Runs a frame's steps. The jumps and the commonest instructions are here, and the others in {@link Instructions}. */
final class Interpreter {
    private Interpreter() {}

    /** Null if it stops to wait for a message that it sends. */
    static @Nullable Exit run(Frame frame) {
        Tracer tracer = frame.environment.tracer();
        Step step = frame.step;
        try {
            while (true) {
                if (tracer != null) {
                    tell(tracer, frame, step);
                }
                frame.charge(step.gas);
                Register a = step.a;
                Register b = step.b;
                Register out = step.out;
                switch (step.opcode) {
                    case ADD -> out.set(a.get().plus(b.get()));
                    case MUL -> out.set(a.get().times(b.get()));
                    case SUB -> out.set(a.get().minus(b.get()));
                    case AND -> out.set(a.get().and(b.get()));
                    case SHL -> out.set(b.get().shiftLeft(a.get().clamped()));
                    case SHR -> out.set(b.get().shiftRight(a.get().clamped()));
                    case LT -> out.set(a.get().isBelow(b.get()));
                    case GT -> out.set(b.get().isBelow(a.get()));
                    case EQ -> out.set(a.get().equals(b.get()));
                    case ISZERO -> out.set(a.get().isZero());
                    case CALLDATALOAD ->
                        out.set(Word.read(frame.message.data(), a.get().clamped()));
                    case MLOAD -> MemoryAccess.mload(frame, a, out);
                    case MSTORE -> MemoryAccess.mstore(frame, a, b);
                    case JUMP, JUMPI -> {
                        if (step.opcode == Opcode.JUMP || a.get().isZero() == step.leavesOnZero) {
                            step = requireNonNull(step.edge).follow();
                            continue;
                        }
                    }
                    default -> {
                        frame.begin(step);
                        Instructions.execute(step, frame);
                        if (frame.child != null) {
                            return null;
                        } else if (frame.status != null) {
                            return new Exit(frame.status, frame.gas, frame.output);
                        }
                    }
                }
                step = requireNonNull(step.next);
            }
        } catch (Halt halt) {
            return Exit.halted(halt.status);
        }
    }

    private static void tell(Tracer tracer, Frame frame, Step step) {
        Step.Probe probe = step.probe;
        if (probe != null) {
            for (int block : probe.blocks()) {
                tracer.block(frame.message.code(), block);
            }
            if (probe.compares()) {
                Word right = step.opcode == Opcode.ISZERO ? Word.ZERO : step.b.get();
                tracer.compared(frame.message.code(), step.pc, step.opcode, step.a.get(), right);
            }
        }
        if (step.opcode == Opcode.JUMPI) {
            tracer.branched(frame.message.code(), step.pc, step.a.get().isZero() == step.jumpsOnZero);
        }
    }
}
