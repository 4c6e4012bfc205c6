package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a project's code holds: the numbers and hashes that it pushes, and the instructions that it uses. */
final class Constants {
    private static final int LONGEST_AMOUNT = 128;

    /** With zero and one many times over, since few of the others are what any one argument needs. */
    final List<BigInteger> amounts;

    /** Such as the names of roles. */
    final List<BigInteger> hashes;

    private final Set<Opcode> used = EnumSet.noneOf(Opcode.class);

    Constants(Project project) {
        Set<BigInteger> numbers = new TreeSet<>();
        Set<BigInteger> words = new TreeSet<>();
        for (Compiled compiled : project.codes()) {
            if (compiled.bytecode() == compiled.artifact().runtime()) {
                scan(compiled.bytecode().instructions(), numbers, words);
            }
        }
        amounts = padded(numbers, BigInteger.ZERO, BigInteger.ONE);
        hashes = padded(words, BigInteger.ZERO, BigInteger.ZERO);
    }

    private void scan(byte[] code, Set<BigInteger> numbers, Set<BigInteger> words) {
        for (int pc = 0, next; pc < code.length; pc = next) {
            next = pc + Opcode.lengthOf(code[pc]);
            used.add(Opcode.of(code[pc]));
            if (next > pc + 1 && next <= code.length) {
                BigInteger pushed = new BigInteger(1, Arrays.copyOfRange(code, pc + 1, next));
                if (Memory.isHash(Word.of(pushed))) {
                    words.add(pushed);
                } else if (pushed.bitLength() <= LONGEST_AMOUNT && !isLabel(pushed, code) && !isSelector(pushed)) {
                    numbers.add(pushed);
                }
            }
        }
    }

    private static boolean isLabel(BigInteger pushed, byte[] code) {
        return pushed.bitLength() < Integer.SIZE
                && pushed.intValue() < code.length
                && Opcode.of(code[pushed.intValue()]) == Opcode.JUMPDEST;
    }

    /** People write round numbers. */
    private static boolean isSelector(BigInteger pushed) {
        return pushed.bitLength() > 24 && pushed.bitLength() <= 32 && pushed.longValue() % 100 != 0;
    }

    private static List<BigInteger> padded(Set<BigInteger> values, BigInteger first, BigInteger second) {
        List<BigInteger> all = new ArrayList<>(values);
        all.addAll(Collections.nCopies(1 + values.size() / 2, first));
        all.addAll(Collections.nCopies(1 + values.size() / 8, second));
        return all;
    }

    boolean uses(Opcode opcode) {
        return used.contains(opcode);
    }
}
