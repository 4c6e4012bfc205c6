package dev.chainstep.evm.internal;

import static com.google.common.primitives.Bytes.concat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds translated code to a machine that really pushes, pops and jumps. {@code -Dprograms=N} makes it longer. */
class TranslationTest {
    private static final Word CONTRACT = Word.of(1000);
    private static final Word SENDER = Word.of(200);
    private static final int GAS = 30_000;
    private static final int LABELS = 8;
    private static final int LABEL_SPACING = 32;
    private static final int WORDS_SHOWN = 4;
    private static final String SHOW_STACK = "JUMPDEST 0 MSTORE 32 MSTORE 64 MSTORE 96 MSTORE 128 0 RETURN";
    private static final int GAS_TO_SHOW = 41;

    /** It overwrites its caller's registers. */
    private static final String CALLEE =
            "ADDRESS ADDRESS ADDRESS ADDRESS ADDRESS ADDRESS CALLDATASIZE 11 ADD JUMP JUMPDEST";

    private static final int GAS_TO_CALL = 100 + 29;

    private final State state = new State(Source.EMPTY);
    private final Machine machine = new Machine(state, Fork.CANCUN);

    private record End(Status status, long gasUsed, List<Word> stack) {}

    @Test
    void generatedJumpsAndShufflesEndAsOnAPlainStack() {
        state.setCode(SENDER, Code.of(Assembly.of(CALLEE)));
        Set<Status> ends = EnumSet.noneOf(Status.class);
        for (int seed = 0; seed < Integer.getInteger("programs", 100); seed++) {
            byte[] code = draw(new Random(seed));
            state.setCode(CONTRACT, Code.of(code));
            // Each run finds the paths that the earlier ones left.
            for (long input = 0; input < 4; input++) {
                End expected = new PlainMachine(code, Word.of(input * LABEL_SPACING)).run();
                assertThat(run(Word.of(input * LABEL_SPACING), input == 3))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
                ends.add(expected.status);
            }
        }
        assertThat(ends)
                .contains(
                        Status.SUCCESS,
                        Status.OUT_OF_GAS,
                        Status.BAD_JUMP,
                        Status.STACK_UNDERFLOW,
                        Status.STACK_OVERFLOW,
                        Status.INVALID_OPCODE);
    }

    private End run(Word input, boolean traced) {
        long intrinsic = input.isZero() ? 21_128 : 21_140;
        Request request = Request.of(SENDER, CONTRACT, Word.ZERO, input.toBytes(), intrinsic + GAS);
        Receipt receipt = machine.send(request, traced ? new Tracer() {} : null);
        List<Word> shown = new ArrayList<>();
        for (int at = 0; at < receipt.output().length; at += Word.BYTES) {
            shown.add(Word.read(receipt.output(), at));
        }
        return new End(receipt.status(), receipt.gasUsed() - intrinsic, shown);
    }

    private static byte[] draw(Random random) {
        byte[] code = new byte[LABELS * LABEL_SPACING];
        Arrays.fill(code, (byte) Opcode.JUMPDEST.value());
        for (int label = 0; label < LABELS; label++) {
            Stream<String> pieces = Stream.generate(() -> piece(random)).limit(3);
            byte[] block = Assembly.of(label == 0 ? "1 2 0 CALLDATALOAD 64 96 GAS PC 0" : pieces.collect(joining(" ")));
            System.arraycopy(block, 0, code, label * LABEL_SPACING + 1, block.length);
        }
        return concat(code, Assembly.of(SHOW_STACK));
    }

    private static String piece(Random random) {
        int label = LABEL_SPACING * (1 + random.nextInt(LABELS));
        return switch (random.nextInt(16)) {
            case 0, 1 -> "0x8" + random.nextInt(6);
            case 2, 3, 4 -> "0x9" + random.nextInt(6);
            case 5 -> "" + label;
            case 6 -> "0 CALLDATALOAD";
            case 7 -> "0x8" + random.nextInt(4) + " ISZERO".repeat(random.nextInt(3)) + " " + label + " JUMPI";
            case 8 -> "ISZERO DUP " + label + " JUMPI" + (random.nextBoolean() ? " INVALID" : "");
            case 9 -> label + " JUMP";
            case 10 -> "0 0 0 0 200 99 STATICCALL";
            case 11 -> random.nextBoolean() ? "JUMP" : "JUMPI";
            default -> List.of("POP", "ADD", "SUB", "ISZERO", "DUP", "GAS").get(random.nextInt(6));
        };
    }

    private static final class PlainMachine {
        private final byte[] code;
        private final Word input;
        private final List<Word> stack = new ArrayList<>();
        private long gas = GAS;
        private int pc;

        PlainMachine(byte[] code, Word input) {
            this.code = code;
            this.input = input;
        }

        End run() {
            try {
                while (pc < LABELS * LABEL_SPACING) {
                    execute(code[pc] & 0xff);
                }
                List<Word> shown = Stream.generate(this::pop).limit(WORDS_SHOWN).toList();
                charge(GAS_TO_SHOW);
                return new End(Status.SUCCESS, GAS - gas, shown);
            } catch (Halt halt) {
                return new End(halt.status, GAS, List.of());
            }
        }

        private void execute(int instruction) {
            int at = pc;
            pc += Opcode.lengthOf(instruction);
            switch (Opcode.of(instruction)) {
                case JUMPDEST -> charge(1);
                case PUSH0 -> push(2, Word.ZERO);
                case PUSH -> push(3, Word.of(Arrays.copyOfRange(code, at + 1, pc)));
                case PC -> push(2, Word.of(at));
                case GAS -> push(2, Word.of(gas - 2));
                case DUP -> push(3, stack.get(indexOf(instruction & 15)));
                case ADD -> push(3, pop().plus(pop()));
                case SUB -> push(3, pop().minus(pop()));
                case ISZERO -> push(3, Word.of(pop().isZero()));
                case CALLDATALOAD -> push(3, pop().plus(input));
                case JUMP -> jump(8, pop(), Word.ONE);
                case JUMPI -> jump(10, pop(), pop());
                case POP -> {
                    pop();
                    charge(2);
                }
                case SWAP -> {
                    Collections.swap(stack, indexOf(0), indexOf(1 + (instruction & 15)));
                    charge(3);
                }
                case STATICCALL -> {
                    stack.subList(indexOf(5), stack.size()).clear();
                    push(GAS_TO_CALL, Word.ONE);
                }
                default -> throw new Halt(Status.INVALID_OPCODE);
            }
        }

        private void jump(int cost, Word target, Word condition) {
            charge(cost);
            if (!condition.isZero()) {
                pc = 0;
                while (pc < Math.min(target.clamped(), code.length)) {
                    pc += Opcode.lengthOf(code[pc]);
                }
                require(
                        pc == target.clamped() && pc < code.length && Opcode.of(code[pc]) == Opcode.JUMPDEST,
                        Status.BAD_JUMP);
            }
        }

        private void push(int cost, Word word) {
            require(stack.size() < 1024, Status.STACK_OVERFLOW);
            charge(cost);
            stack.add(word);
        }

        @CanIgnoreReturnValue
        private Word pop() {
            return stack.remove(indexOf(0));
        }

        private int indexOf(int depth) {
            require(depth < stack.size(), Status.STACK_UNDERFLOW);
            return stack.size() - 1 - depth;
        }

        private void charge(int cost) {
            gas -= cost;
            require(gas >= 0, Status.OUT_OF_GAS);
        }

        private static void require(boolean holds, Status otherwise) {
            if (!holds) {
                throw new Halt(otherwise);
            }
        }
    }
}
