package dev.chainstep.evm.internal.code;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one path through bytecode into steps. It knows the height of the stack, so it checks the stack's bounds and does
 * each PUSH, DUP, SWAP and POP itself, as it does each jump to a constant. That leaves a third of the instructions.
 */
final class Translator {
    private static final int ENDED = -1;
    private static final int MOST_INSTRUCTIONS = 1000;

    /** The label to return to tells a function that is called twice from a loop. */
    private record Visit(int pc, @Nullable Register label) {}

    private final Program program;
    private final Code code;
    private final Operands stack;
    private final List<Step> steps = new ArrayList<>();
    private final Set<Visit> visits = new HashSet<>();

    // Of the instructions since the last step.
    private final List<Integer> blocks = new ArrayList<>();
    private int gas;

    Translator(Program program, int height) {
        this.program = program;
        code = program.code;
        stack = new Operands(program.machine, height);
    }

    Step pathFrom(int start) {
        Opcode previous = Opcode.JUMP;
        int count = 0;
        for (int pc = start; pc != ENDED; count++) {
            Opcode opcode = code.opcodeAt(pc);
            if (opcode == Opcode.JUMPDEST || previous.endsBlock()) {
                if (!isNew(pc) || count > MOST_INSTRUCTIONS) {
                    emit(Opcode.JUMP, pc).edge = new Edge(program, null, pc, stack);
                    break;
                } else if (program.withProbes) {
                    blocks.add(pc);
                }
            }
            pc = translate(opcode, pc, program.withProbes && Idioms.compares(code, previous, pc));
            previous = opcode;
        }
        program.machine.keep(count);
        for (int i = 1; i < steps.size(); i++) {
            steps.get(i - 1).next = steps.get(i);
        }
        return steps.get(0);
    }

    private boolean isNew(int pc) {
        return !program.hasPath(pc, stack.height()) && visits.add(new Visit(pc, stack.topmost(this::isLabel)));
    }

    private boolean isLabel(Register register) {
        return register.constant != null && code.isJumpDestination(register.constant.clamped());
    }

    /** Tells the pc with which the path goes on. */
    private int translate(Opcode opcode, int pc, boolean compares) {
        int member = opcode == Opcode.INVALID ? 0 : code.byteAt(pc) - opcode.first;
        int reach = opcode.pops + (opcode == Opcode.PUSH ? 0 : member);
        if (stack.height() < reach) {
            return halt(Step.Flaw.STACK_UNDERFLOW, pc);
        } else if (stack.height() - opcode.pops + opcode.pushes > Programs.STACK_LIMIT) {
            return halt(Step.Flaw.STACK_OVERFLOW, pc);
        }
        gas += opcode.gas;
        switch (opcode) {
            case JUMPDEST -> {}
            case PUSH0 -> stack.push(program.constant(Word.ZERO));
            case PUSH -> stack.push(program.constant(code.pushedAt(pc)));
            case PC -> stack.push(program.constant(Word.of(pc)));
            case DUP -> stack.push(stack.peek(member));
            case SWAP -> stack.swap(member + 1);
            case POP -> stack.pop();
            case JUMP -> {
                return jump(pc);
            }
            case JUMPI -> {
                return branch(pc);
            }
            default -> operate(opcode, reach, pc, compares);
        }
        return opcode.neverGoesOn() ? ENDED : code.after(pc);
    }

    private int halt(Step.Flaw flaw, int pc) {
        emit(Opcode.INVALID, pc).flaw = flaw;
        return ENDED;
    }

    private void operate(Opcode opcode, int pops, int pc, boolean compares) {
        Register[] inputs = new Register[pops];
        Arrays.setAll(inputs, index -> stack.pop());
        Word folded = compares ? null : fold(opcode, inputs);
        if (folded != null) {
            stack.push(program.constant(folded));
            return;
        } else if (opcode == Opcode.ISZERO) {
            noteTest(inputs[0]);
        }
        Step step = emit(opcode, pc, compares, inputs);
        if (opcode.sendsMessage()) {
            step.live = stack.variables();
        }
        if (opcode.pushes > 0) {
            step.out = stack.temporary();
            stack.push(step.out);
        }
    }

    /** Works out the masks that compilers build from constants. */
    private static @Nullable Word fold(Opcode opcode, Register[] inputs) {
        Word a = inputs.length > 0 ? inputs[0].constant : null;
        Word b = inputs.length > 1 ? inputs[1].constant : a;
        if (a == null || b == null) {
            return null;
        }
        return switch (opcode) {
            case NOT -> a.not();
            case SHL -> b.shiftLeft(a.clamped());
            case ADD -> a.plus(b);
            case SUB -> a.minus(b);
            default -> null;
        };
    }

    private int jump(int pc) {
        Register target = stack.pop();
        if (isLabel(target)) {
            return (int) target.get().w0();
        }
        emit(Opcode.JUMP, pc).edge = new Edge(program, target, pc, stack);
        return ENDED;
    }

    /** The path goes on with the instruction that follows, unless that seems to be the way to a revert. */
    private int branch(int pc) {
        Register target = stack.pop();
        Register condition = stack.pop();
        boolean onZero = false;
        // The target may be a copy of the condition, which must then be worked out in full.
        stack.push(target);
        while (isOnlyUseOfLast(Opcode.ISZERO, condition) && steps.get(steps.size() - 1).probe == null) {
            Step negation = steps.remove(steps.size() - 1);
            gas += negation.gas;
            condition = negation.a;
            onZero = !onZero;
        }
        noteTest(condition);
        stack.pop();

        boolean followsJump = isLabel(target) && Idioms.leadsToRevert(code, pc + 1);
        Step step = emit(Opcode.JUMPI, pc, false, condition);
        step.jumpsOnZero = onZero;
        step.leavesOnZero = onZero != followsJump;
        step.edge = new Edge(program, followsJump ? null : target, pc + 1, stack);
        return followsJump ? (int) target.get().w0() : pc + 1;
    }

    private void noteTest(Register tested) {
        if (isOnlyUseOfLast(Opcode.SLOAD, tested)) {
            steps.get(steps.size() - 1).isOnlyTested = true;
        }
    }

    /** Whether the last step is of this kind, and made a word that was just popped and has no copy on the stack. */
    private boolean isOnlyUseOfLast(Opcode opcode, Register popped) {
        Step last = Iterables.getLast(steps, null);
        return last != null && last.opcode == opcode && last.out == popped && !stack.holds(popped);
    }

    private Step emit(Opcode opcode, int pc) {
        return emit(opcode, pc, false);
    }

    @CanIgnoreReturnValue
    private Step emit(Opcode opcode, int pc, boolean compares, Register... inputs) {
        Step step = new Step(opcode, pc, gas, inputs);
        if (compares || !blocks.isEmpty()) {
            step.probe = new Step.Probe(Ints.toArray(blocks), compares);
        }
        steps.add(step);
        blocks.clear();
        gas = 0;
        return step;
    }
}
