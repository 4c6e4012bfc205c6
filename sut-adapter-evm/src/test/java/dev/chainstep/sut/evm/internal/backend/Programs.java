package dev.chainstep.sut.evm.internal.backend;

import com.google.common.collect.Lists;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws bytecode that mostly runs to its end, and that shows what it computes in storage, logs and its output. */
final class Programs {
    static final List<Word> CONTRACTS =
            IntStream.range(0, 4).mapToObj(i -> Word.of(0xc0de00 + i)).toList();

    private static final List<Opcode> OF_NOTHING = opcodes(
            "ADDRESS ORIGIN CALLER CALLVALUE CALLDATASIZE CODESIZE GASPRICE "
                    + "RETURNDATASIZE COINBASE TIMESTAMP NUMBER PREVRANDAO GASLIMIT CHAINID SELFBALANCE BASEFEE BLOBBASEFEE PC MSIZE GAS");
    private static final List<Opcode> OF_ONE = opcodes("ISZERO NOT CALLDATALOAD BLOBHASH BLOCKHASH");
    private static final List<Opcode> OF_TWO =
            opcodes("ADD MUL SUB DIV SDIV MOD SMOD EXP SIGNEXTEND LT GT SLT SGT EQ AND OR XOR BYTE SHL SHR SAR");
    private static final List<Opcode> OF_AN_ACCOUNT = opcodes("BALANCE EXTCODESIZE EXTCODEHASH");
    private static final List<Opcode> CALLS = opcodes("CALL CALL CALLCODE DELEGATECALL STATICCALL");

    private final Random random;
    private final ByteArrayOutputStream code = new ByteArrayOutputStream();

    private Programs(Random random) {
        this.random = random;
    }

    static byte[] draw(Random random) {
        Programs program = new Programs(random);
        for (int left = 1 + random.nextInt(12); left > 0; left--) {
            program.statement();
        }
        program.end();
        return program.code.toByteArray();
    }

    private void statement() {
        switch (random.nextInt(12)) {
            case 0, 1 -> emit(Opcode.SSTORE, () -> small(4), random.nextBoolean() ? () -> small(2) : this::value);
            case 2 -> emit(Opcode.TSTORE, () -> small(2), this::value);
            case 3, 4 -> emit(random.nextInt(4) == 0 ? Opcode.MSTORE8 : Opcode.MSTORE, this::offset, this::value);
            case 5 -> emit(pick(opcodes("MCOPY CALLDATACOPY CODECOPY")), this::offset, this::offset, this::offset);
            case 6 -> {
                int topics = random.nextInt(5);
                IntStream.range(0, topics).forEach(topic -> value());
                offset();
                offset();
                code.write(Opcode.LOG.value() + topics);
            }
            case 7, 8 -> emit(Opcode.SSTORE, () -> small(8), this::call);
            case 9 -> emit(Opcode.SSTORE, () -> small(8), this::create);
            case 10 ->
                emit(
                        Opcode.RETURNDATACOPY,
                        this::offset,
                        () -> small(random.nextInt(8) == 0 ? 2 : 1),
                        () -> emit(Opcode.RETURNDATASIZE));
            default -> {
                value();
                // Returns a word unless the value is true: PC 10 ADD JUMPI 32 0 RETURN JUMPDEST.
                code.writeBytes(Wire.bytes("0x58600a015760206000f35b"));
            }
        }
    }

    private void end() {
        switch (random.nextInt(12)) {
            case 0 -> emit(Opcode.REVERT, this::offset, this::offset);
            case 1 -> emit(Opcode.SELFDESTRUCT, this::account);
            case 2 -> random.ints(6, 0, 256).forEach(code::write);
            default -> emit(Opcode.RETURN, this::offset, this::offset);
        }
    }

    private void call() {
        Opcode kind = pick(CALLS);
        IntStream.range(0, 4).forEach(range -> offset());
        if (kind == Opcode.CALL || kind == Opcode.CALLCODE) {
            small(3);
        }
        emit(kind, () -> small(random.nextInt(4) == 0 ? 5000 : 300_000), this::account);
    }

    /** The init code is a short one in memory, or whatever memory holds. */
    private void create() {
        String init = pick(List.of("0x6133ff5f526002601ef3", "0x60015f5533ff", "0x60ef5f5360015ff3", "0x60205ffd"));
        emit(Opcode.MSTORE, () -> small(1), () -> push(Word.read(Wire.bytes(init), 0)));
        if (random.nextBoolean()) {
            emit(Opcode.CREATE, () -> small(2), () -> small(1), this::offset);
        } else {
            emit(Opcode.CREATE2, () -> small(2), () -> small(1), this::offset, () -> small(2));
        }
    }

    private void value() {
        switch (random.nextInt(16)) {
            case 0, 1, 2, 3 -> emit(pick(OF_TWO), this::value, this::value);
            case 4 -> emit(pick(OF_ONE), this::value);
            case 5 -> emit(pick(OF_NOTHING));
            case 6 -> emit(pick(OF_AN_ACCOUNT), this::account);
            case 7 -> emit(random.nextBoolean() ? Opcode.SLOAD : Opcode.TLOAD, () -> small(4));
            case 8 -> emit(Opcode.MLOAD, this::offset);
            case 9 -> emit(Opcode.KECCAK256, this::offset, this::offset);
            case 10 -> emit(random.nextBoolean() ? Opcode.ADDMOD : Opcode.MULMOD, this::wide, this::value, this::wide);
            case 11, 12 -> small(300);
            default -> wide();
        }
    }

    private void account() {
        switch (random.nextInt(8)) {
            case 0, 1 -> push(Word.of(1 + random.nextInt(9)));
            case 2 -> push(Word.of(pick(List.of(0, 0x100, 0xdead))));
            case 3 -> emit(Opcode.SLOAD, () -> small(8));
            default -> push(pick(CONTRACTS));
        }
    }

    private void wide() {
        Word number = Word.of(new BigInteger(random.nextInt(Word.BITS + 1), random));
        push(random.nextInt(4) == 0 ? number.not() : number);
    }

    private void offset() {
        small(130);
    }

    private void small(int bound) {
        push(Word.of(random.nextInt(bound)));
    }

    private void push(Word value) {
        byte[] bytes = value.toShortestBytes();
        code.write(Opcode.PUSH0.value() + bytes.length);
        code.writeBytes(bytes);
    }

    /** The first operand ends on top. */
    private void emit(Opcode opcode, Runnable... operands) {
        Lists.reverse(List.of(operands)).forEach(Runnable::run);
        code.write(opcode.value());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<Opcode> opcodes(String names) {
        return Stream.of(names.split(" ")).map(Opcode::valueOf).toList();
    }
}
