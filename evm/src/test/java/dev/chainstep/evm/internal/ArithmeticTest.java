package dev.chainstep.evm.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArithmeticTest {
    private static final long[] LIMBS = {
        0, 0, 0, 1, 2, 31, 255, -1, -2, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32, 0xffff_ffffL, 0x8000_0000L
    };
    private static final BigInteger RING = BigInteger.ONE.shiftLeft(256);

    interface Rule {
        BigInteger of(BigInteger a, BigInteger b, BigInteger c);
    }

    static Stream<Map.Entry<String, Rule>> rules() {
        return Map.<String, Rule>ofEntries(
                Map.entry("ADD", (a, b, c) -> a.add(b)),
                Map.entry("SUB", (a, b, c) -> a.subtract(b)),
                Map.entry("MUL", (a, b, c) -> a.multiply(b)),
                Map.entry("DIV", (a, b, c) -> b.signum() == 0 ? b : a.divide(b)),
                Map.entry("MOD", (a, b, c) -> b.signum() == 0 ? b : a.mod(b)),
                Map.entry(
                        "SDIV",
                        (a, b, c) -> b.signum() == 0 ? b : signed(a, 256).divide(signed(b, 256))),
                Map.entry(
                        "SMOD",
                        (a, b, c) -> b.signum() == 0 ? b : signed(a, 256).remainder(signed(b, 256))),
                Map.entry("ADDMOD", (a, b, c) -> c.signum() == 0 ? c : a.add(b).mod(c)),
                Map.entry(
                        "MULMOD",
                        (a, b, c) -> c.signum() == 0 ? c : a.multiply(b).mod(c)),
                Map.entry("EXP", (a, b, c) -> a.modPow(b, RING)),
                Map.entry("SIGNEXTEND", (a, b, c) -> signed(b, Math.min(256, 8 * capped(a) + 8))),
                Map.entry("LT", (a, b, c) -> truth(a.compareTo(b) < 0)),
                Map.entry("GT", (a, b, c) -> truth(a.compareTo(b) > 0)),
                Map.entry("SLT", (a, b, c) -> truth(signed(a, 256).compareTo(signed(b, 256)) < 0)),
                Map.entry("SGT", (a, b, c) -> truth(signed(a, 256).compareTo(signed(b, 256)) > 0)),
                Map.entry("EQ", (a, b, c) -> truth(a.equals(b))),
                Map.entry("ISZERO", (a, b, c) -> truth(a.signum() == 0)),
                Map.entry("AND", (a, b, c) -> a.and(b)),
                Map.entry("OR", (a, b, c) -> a.or(b)),
                Map.entry("XOR", (a, b, c) -> a.xor(b)),
                Map.entry("NOT", (a, b, c) -> a.not()),
                Map.entry("BYTE", (a, b, c) -> b.shiftRight(248 - 8 * capped(a)).mod(BigInteger.valueOf(256))),
                Map.entry("SHL", (a, b, c) -> b.shiftLeft(capped(a))),
                Map.entry("SHR", (a, b, c) -> b.shiftRight(capped(a))),
                Map.entry("SAR", (a, b, c) -> signed(b, 256).shiftRight(capped(a))),
                Map.entry("CLZ", (a, b, c) -> BigInteger.valueOf(256 - a.bitLength())))
                .entrySet()
                .stream();
    }

    /** Operands come from the data and from the code, since constants are worked out before the code runs. */
    @ParameterizedTest
    @MethodSource("rules")
    void anInstructionAgreesWithBigInteger(Map.Entry<String, Rule> rule) {
        Random random = new Random(1);
        State state = new State(Source.EMPTY);
        Machine machine = new Machine(state, Fork.OSAKA);
        Word contract = Word.of(0xc0de);
        for (int i = 0; i < 1500; i++) {
            List<Word> operands = List.of(draw(random), draw(random), draw(random));
            byte[] data = new byte[3 * Word.BYTES];
            StringBuilder code = new StringBuilder();
            for (int place = 2; place >= 0; place--) {
                operands.get(place).write(data, place * Word.BYTES);
                code.append(
                        random.nextInt(3) > 0
                                ? place * Word.BYTES + " CALLDATALOAD "
                                : operands.get(place).toBigInteger() + " ");
            }
            state.setCode(contract, Code.of(Assembly.of(code + rule.getKey() + " 0 MSTORE 32 0 RETURN")));
            BigInteger expected = rule.getValue()
                    .of(
                            operands.get(0).toBigInteger(),
                            operands.get(1).toBigInteger(),
                            operands.get(2).toBigInteger());

            assertThat(Word.of(machine.send(Request.of(Word.MAX.toAddress(), contract, Word.ZERO, data, 100_000), null)
                            .output()))
                    .as("%s of %s", rule.getKey(), operands)
                    .isEqualTo(Word.of(expected));
        }
    }

    private static Word draw(Random random) {
        if (random.nextInt(4) == 0) {
            return Word.of(random.nextInt(random.nextBoolean() ? 34 : 260));
        }
        long[] limbs = new long[4];
        for (int i = random.nextInt(limbs.length); i >= 0; i--) {
            limbs[i] = random.nextInt(3) == 0 ? random.nextLong() : LIMBS[random.nextInt(LIMBS.length)];
        }
        return new Word(limbs[0], limbs[1], limbs[2], limbs[3]);
    }

    private static BigInteger signed(BigInteger number, int bits) {
        BigInteger low = number.mod(BigInteger.ONE.shiftLeft(bits));
        return low.testBit(bits - 1) ? low.subtract(BigInteger.ONE.shiftLeft(bits)) : low;
    }

    private static int capped(BigInteger number) {
        return number.min(BigInteger.valueOf(256)).intValue();
    }

    private static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }
}
