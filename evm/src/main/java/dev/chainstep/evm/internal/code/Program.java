package dev.chainstep.evm.internal.code;

import dev.chainstep.evm.internal.word.Word;
import java.util.HashMap;
import java.util.Map;

/** Code as one machine runs it: a path of steps for each pc and height of the stack at which it was entered. */
final class Program {
    final Programs machine;
    final Code code;
    final boolean withProbes;
    final Step start;

    private final Map<Long, Step> paths = new HashMap<>();
    private final Map<Word, Register> constants = new HashMap<>();

    Program(Programs machine, Code code, boolean withProbes) {
        this.machine = machine;
        this.code = code;
        this.withProbes = withProbes;
        start = at(0, 0);
    }

    Step jumpTo(long pc, int height) {
        if (code.isJumpDestination(pc)) {
            return at((int) pc, height);
        }
        Step halt = new Step(Opcode.INVALID, 0, 0);
        halt.flaw = Step.Flaw.BAD_JUMP;
        return halt;
    }

    Step at(int pc, int height) {
        Step first = paths.get(key(pc, height));
        if (first == null) {
            first = new Translator(this, height).pathFrom(pc);
            paths.put(key(pc, height), first);
        }
        return first;
    }

    boolean hasPath(int pc, int height) {
        return paths.containsKey(key(pc, height));
    }

    Register constant(Word value) {
        return constants.computeIfAbsent(value, same -> new Register(value));
    }

    private static long key(int pc, int height) {
        return pc * (Programs.STACK_LIMIT + 1L) + height;
    }
}
