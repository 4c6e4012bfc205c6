package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a project's code holds: the numbers and hashes that it pushes, its strings, and the instructions that it uses. */
final class Constants {
    private static final int LONGEST_AMOUNT = 128;
    private static final int MOST_TEXTS = 48;
    private static final List<String> USUAL_TEXTS =
            List.of("", "a", "b", "Chainstep", "größer", "x".repeat(33), "x".repeat(300));

    /** A string that is no message or import. Code compares only its hash, from which there is no way back. */
    private static final Pattern LITERAL = Pattern.compile("(?<!revert)[(=] ?\"([^\"\\\\]{1,64})\"");

    /** With zero and one many times over, since few of the others are what any one argument needs. */
    final List<BigInteger> amounts;

    /** Such as the names of roles. */
    final List<BigInteger> hashes;

    final List<String> texts;

    /** Places in {@link #texts}. */
    final List<BigInteger> likelyTexts;

    private final Set<Opcode> used = EnumSet.noneOf(Opcode.class);

    Constants(Project project) {
        Set<BigInteger> numbers = new TreeSet<>();
        Set<BigInteger> words = new TreeSet<>();
        project.codes().forEach(compiled -> scan(compiled, numbers, words));
        // Tokens have eighteen decimals, and sums overflow at half the range.
        IntStream.of(18, 19, 20, 21, 24, 27).forEach(digits -> numbers.add(BigInteger.TEN.pow(digits)));
        IntStream.of(127, 255).forEach(bits -> numbers.add(BigInteger.ONE.shiftLeft(bits)));

        amounts = padded(numbers, BigInteger.ZERO, BigInteger.ONE);
        hashes = padded(words, BigInteger.ZERO, BigInteger.ZERO);
        Stream<String> literals = project.codes().stream()
                .flatMap(compiled -> compiled.bytecode().sourceMap().files())
                .distinct()
                .flatMap(file -> file.lines().stream())
                .filter(line -> !line.strip().matches("(//|/?\\*).*"))
                .flatMap(line -> LITERAL.matcher(line).results().map(found -> found.group(1)));
        texts = Stream.concat(USUAL_TEXTS.stream(), literals)
                .distinct()
                .limit(MOST_TEXTS)
                .toList();
        likelyTexts = padded(
                IntStream.range(USUAL_TEXTS.size(), texts.size())
                        .mapToObj(BigInteger::valueOf)
                        .toList(),
                BigInteger.ZERO,
                BigInteger.ONE);
    }

    private void scan(Compiled compiled, Set<BigInteger> numbers, Set<BigInteger> words) {
        byte[] code = compiled.bytecode().instructions();
        // After a constructor comes an invalid opcode, and then the code that it deploys.
        boolean isRuntime = compiled.bytecode() == compiled.artifact().runtime()
                || compiled.artifact().runtime().isEmpty();
        for (int pc = 0, next; pc < code.length && (isRuntime || Opcode.of(code[pc]) != Opcode.INVALID); pc = next) {
            next = pc + Opcode.lengthOf(code[pc]);
            if (isRuntime) {
                used.add(Opcode.of(code[pc]));
            }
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

    private static List<BigInteger> padded(Collection<BigInteger> values, BigInteger first, BigInteger second) {
        List<BigInteger> all = new ArrayList<>(values);
        all.addAll(Collections.nCopies(1 + values.size() / 2, first));
        all.addAll(Collections.nCopies(1 + values.size() / 8, second));
        return all;
    }

    boolean uses(Opcode opcode) {
        return used.contains(opcode);
    }
}
