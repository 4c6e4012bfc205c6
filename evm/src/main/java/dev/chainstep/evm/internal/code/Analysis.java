package dev.chainstep.evm.internal.code;

import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns bytecode into a {@link Program}. To charge a block before it runs changes no result: every exceptional halt
 * uses up all gas and undoes the frame, and an instruction that looks at the gas ends its block.
 */
final class Analysis {

    private final byte[] code;
    private final boolean withProbes;
    private final int[] targets;
    private final List<Word> constants = new ArrayList<>();
    private final Map<Word, Integer> places = new HashMap<>();
    private long[] steps = new long[64];
    private int[] pcs = new int[64];
    private int count;

    Analysis(byte[] code, boolean withProbes) {
        this.code = code;
        this.withProbes = withProbes;
        targets = new int[code.length];
    }

    Program program() {
        emit(Program.BAD_JUMP, 0, 0);
        for (int pc = 0; pc <= code.length; ) {
            pc = block(pc);
        }

        Program program = new Program(
                Arrays.copyOf(steps, count), constants.toArray(new Word[0]), Arrays.copyOf(pcs, count), targets);
        for (int i = 0; i < count; i++) {
            if (kindAt(i) == Program.JUMP_TO || kindAt(i) == Program.JUMPI_TO || kindAt(i) == Program.JUMP_IF_ZERO_TO) {
                program.steps[i] = step(kindAt(i), program.target(constantAt(i).clamped()));
            }
        }
        return program;
    }

    /** Translates the block that starts at a pc, and tells where the next one does. */
    private int block(int start) {
        int head = count;
        emit(Program.BLOCK, 0, start);
        long gas = 0;
        int height = 0;
        int need = 0;
        int growth = 0;
        int pc = start;
        Opcode previous = Opcode.JUMPDEST;
        do {
            Opcode opcode = opcodeAt(pc);
            int member = opcode == Opcode.INVALID ? 0 : byteAt(pc) - opcode.first;
            int reach = opcode.pops + (opcode == Opcode.PUSH ? 0 : member);
            gas += opcode.gas;
            need = Math.max(need, reach - height);
            height += opcode.pushes - (opcode == Opcode.LOG ? reach : opcode.pops);
            growth = Math.max(growth, height);
            if (withProbes && compares(previous, pc)) {
                emit(Program.PROBE, byteAt(pc), pc);
            }
            if (!fold(opcode, pc)) {
                translate(opcode, member, pc);
            }
            previous = opcode;
            pc = after(pc);
        } while (!previous.endsBlock() && opcodeAt(pc) != Opcode.JUMPDEST);
        steps[head] = step(Program.BLOCK, Program.block(gas, need, growth));
        while (previous.neverGoesOn() && pc <= code.length && opcodeAt(pc) != Opcode.JUMPDEST) {
            pc = pc == code.length ? pc + 1 : after(pc);
        }
        return pc;
    }

    private void translate(Opcode opcode, int member, int pc) {
        switch (opcode) {
            case JUMPDEST -> targets[pc] = count - 1;
            case PUSH0 -> push(Word.ZERO, pc);
            case PUSH -> push(Word.of(Bytes.slice(code, pc + 1, member + 1)), pc);
            case PC -> push(Word.of(pc), pc);
            case DUP -> emit(Program.DUP, member, pc);
            case SWAP -> emit(Program.SWAP, member + 1, pc);
            case POP -> emit(Program.POP, takeBack(Program.POP) ? operandAt(count) + 1 : 1, pc);
            case JUMP -> jump(Program.JUMP, Program.JUMP_TO, pc);
            case JUMPI -> jump(Program.JUMPI, Program.JUMPI_TO, pc);
            case ADD -> emit(Program.ADD, 0, pc);
            case SUB -> emit(Program.SUB, 0, pc);
            case AND -> emit(Program.AND, 0, pc);
            case LT -> emit(Program.LT, 0, pc);
            case GT -> emit(Program.GT, 0, pc);
            case EQ -> emit(Program.EQ, 0, pc);
            case ISZERO -> emit(Program.ISZERO, 0, pc);
            case MLOAD -> emit(Program.MLOAD, 0, pc);
            case MSTORE -> emit(Program.MSTORE, 0, pc);
            default -> emit(Program.OTHER, byteAt(pc), pc);
        }
    }

    /** Works out the masks that compilers build from constants. Tells whether this was such a step. */
    private boolean fold(Opcode opcode, int pc) {
        if (kindAt(count - 1) != Program.PUSH) {
            return false;
        }
        Word a = constantAt(count - 1);
        Word b = kindAt(count - 2) == Program.PUSH ? constantAt(count - 2) : null;
        Word result = switch (opcode) {
            case NOT -> a.not();
            case SHL -> b == null ? null : b.shiftLeft(a.clamped());
            case SUB -> b == null ? null : a.minus(b);
            default -> null;
        };
        if (result != null) {
            count -= opcode.pops;
            push(result, pc);
        }
        return result != null;
    }

    private void push(Word value, int pc) {
        int place = places.computeIfAbsent(value, unseen -> {
            constants.add(unseen);
            return constants.size() - 1;
        });
        emit(Program.PUSH, place, pc);
    }

    private void jump(int computed, int constant, int pc) {
        if (takeBack(Program.PUSH)) {
            long target = operandAt(count);
            emit(
                    constant == Program.JUMPI_TO && takeBack(Program.ISZERO) ? Program.JUMP_IF_ZERO_TO : constant,
                    target,
                    pc);
        } else {
            emit(computed, 0, pc);
        }
    }

    /** Removes the last step if it is of this kind, to merge it with the next. */
    private boolean takeBack(int kind) {
        boolean fits = kindAt(count - 1) == kind;
        count -= fits ? 1 : 0;
        return fits;
    }

    private Word constantAt(int index) {
        return constants.get((int) operandAt(index));
    }

    /** Compilers also test equality by a difference, and a value by itself, just before a jump. */
    private boolean compares(Opcode previous, int pc) {
        return switch (opcodeAt(pc)) {
            case LT, GT, SLT, SGT, EQ -> true;
            case SUB, XOR -> decidesJump(pc);
            case ISZERO ->
                switch (previous) {
                    case LT, GT, SLT, SGT, EQ, SUB, XOR, ISZERO -> false;
                    default -> decidesJump(pc);
                };
            default -> false;
        };
    }

    private boolean decidesJump(int pc) {
        int next = after(pc);
        while (opcodeAt(next) == Opcode.ISZERO) {
            next++;
        }
        return opcodeAt(next) == Opcode.PUSH && opcodeAt(after(next)) == Opcode.JUMPI;
    }

    /** Past the end, code reads as STOP. */
    private int byteAt(int pc) {
        return pc < code.length ? code[pc] & 0xff : 0;
    }

    private Opcode opcodeAt(int pc) {
        return Opcode.of(byteAt(pc));
    }

    private int after(int pc) {
        return pc + Opcode.lengthOf(byteAt(pc));
    }

    private int kindAt(int index) {
        return (byte) steps[index];
    }

    private long operandAt(int index) {
        return steps[index] >>> Program.KIND_BITS;
    }

    private void emit(int kind, long operand, int pc) {
        if (count == steps.length) {
            steps = Arrays.copyOf(steps, 2 * count);
            pcs = Arrays.copyOf(pcs, 2 * count);
        }
        pcs[count] = pc;
        steps[count++] = step(kind, operand);
    }

    private static long step(int kind, long operand) {
        return operand << Program.KIND_BITS | kind;
    }
}
