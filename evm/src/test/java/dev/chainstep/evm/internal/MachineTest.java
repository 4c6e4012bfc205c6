package dev.chainstep.evm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.state.Cell;
import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.vm.UnsupportedException;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
    private static final Word SENDER = Word.of(5000);
    private static final Word FIRST = Word.of(1000);
    private static final Word SECOND = Word.of(2000);
    private static final String RETURN_IT = " 0 MSTORE 32 0 RETURN";
    private static final String CALL_SECOND = " 32 0 0 0 0 2000 GAS CALL ";

    private final State state = new State(Source.EMPTY);
    private final Machine machine = new Machine(state, Fork.OSAKA);

    /** The gas is above the 21,000 of every transaction, and is worked out from the EIPs. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            1 2 ADD,                         9
            0 SLOAD 0 SLOAD,                 2204
            1 0 SSTORE 2 0 SSTORE,           22210
            1 0 SSTORE 0 0 SSTORE,           13568
            1 65536 MSTORE,                  14356
            2000 BALANCE 2000 BALANCE,       2706
            1 BALANCE,                       103
            256 2 EXP,                       116
            33 0 KECCAK256,                  53
            7 3 0 0xa1,                      785
            0 0 0 0 0 2000 0 CALL,           2615
            0 0 0 0 1 2000 0 CALL,           34316
            0 0 0 CREATE,                    32006
            2000 SELFDESTRUCT,               32603
            4 JUMP INVALID JUMPDEST,         12
            """)
    void gasIsExact(String code, long gas) {
        state.setBalance(FIRST, Word.ONE);
        assertThat(run(code).gasUsed() - 21_000).isEqualTo(gas);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1 ADD,                           STACK_UNDERFLOW
            JUMPDEST 1 0 JUMP,               STACK_OVERFLOW
            JUMPDEST 0 JUMP,                 OUT_OF_GAS
            -1 -1 RETURN,                    OUT_OF_GAS
            4 JUMP 91,                       BAD_JUMP
            0x0c,                            INVALID_OPCODE
            1 0 0 RETURNDATACOPY,            READ_PAST_RETURN_DATA
            """)
    void anExceptionalHaltUsesAllGasAndChangesNothing(String code, Status status) {
        state.setCode(FIRST, Code.of(Assembly.of(code)));
        Mark before = state.mark();
        Receipt receipt = run(code);
        assertThat(receipt.status()).isEqualTo(status);
        assertThat(receipt.gasUsed()).isEqualTo(1_000_000);
        assertThat(state.mark()).isSameAs(before);
    }

    @Test
    void aFrameThatRevertsLosesItsWritesAndLogsAndItsCallerDoesNot() {
        state.setCode(SECOND, Code.of(Assembly.of("1 0 SSTORE 0 0 LOG 9 0 MSTORE 32 0 REVERT")));
        Receipt receipt = run("0 0 LOG" + CALL_SECOND + "0 MLOAD ADD 0 SSTORE");
        assertThat(receipt.logs()).extracting(Log::address).containsExactly(FIRST);
        assertThat(state.snapshot().get(FIRST).storage()).isEqualTo(Map.of(Word.ZERO, Word.of(9)));
        assertThat(state.snapshot().get(SECOND).storage()).isEmpty();
    }

    @Test
    void aStaticCallCannotWriteAndADelegateCallWritesForItsCaller() {
        state.setCode(SECOND, Code.of(Assembly.of("CALLER 0 SSTORE")));
        assertThat(valueOf("0 0 0 0 2000 50000 STATICCALL")).isEqualTo(Word.ZERO);
        assertThat(valueOf("0 0 0 0 2000 GAS DELEGATECALL 0 SLOAD")).isEqualTo(SENDER);
    }

    @Test
    void transientStorageLastsOneTransaction() {
        assertThat(valueOf("7 0 TSTORE 0 TLOAD")).isEqualTo(Word.of(7));
        assertThat(valueOf("0 TLOAD")).isEqualTo(Word.ZERO);
    }

    @Test
    void callsNestToTheLimitAndNoFurther() {
        state.setCode(FIRST, Code.of(Assembly.of("0 SLOAD 1 ADD 0 SSTORE 0 0 0 0 0 ADDRESS GAS CALL")));
        machine.send(Request.of(SENDER, FIRST, Word.ZERO, Bytes.NONE, 1L << 50), null);
        assertThat(valueOf("0 SLOAD")).isEqualTo(Word.of(1025));
    }

    @Test
    void createdAddressesAreThoseOfEip1014AndOfAnvil() {
        state.setCode(Word.ZERO, Code.of(Assembly.of("0 1 0 0 CREATE2" + RETURN_IT)));
        assertThat(Word.of(machine.send(Request.of(SENDER, Word.ZERO, Word.ZERO, Bytes.NONE, 100_000), null)
                        .output()))
                .isEqualTo(Word.parse("0x4D1A2e2bB4F88F0250f26Ffff098B0b30B26BF38"));
        Word firstOfAnvil = Word.parse("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266");
        assertThat(machine.send(Request.setUp(firstOfAnvil, null, Word.ZERO, Bytes.NONE), null)
                        .target())
                .isEqualTo(Word.parse("0x5FbDB2315678afecb367f032d93F642f64180aa3"));
    }

    @Test
    void onlySetUpMayDeployOversizedCode() {
        byte[] init = Assembly.of("24577 0 RETURN");
        assertThat(machine.send(Request.of(SENDER, null, Word.ZERO, init, 10_000_000), null)
                        .status())
                .isEqualTo(Status.CODE_TOO_LARGE);
        assertThat(state.code(machine.send(Request.setUp(SENDER, null, Word.ZERO, init), null)
                                .target())
                        .size())
                .isEqualTo(24_577);
    }

    @Test
    void onlyAContractOfThisTransactionIsDestroyed() {
        Word created = machine.send(
                        Request.setUp(SENDER, null, Word.ZERO, Assembly.of("1 0 SSTORE 0 SELFDESTRUCT")), null)
                .target();
        run("0 SELFDESTRUCT");
        assertThat(state.snapshot()).containsKey(FIRST).doesNotContainKey(created);
    }

    @Test
    void delegatedCodeRunsSincePragueAndClzSinceOsaka() {
        state.setCode(SECOND, Code.of(Assembly.of("ADDRESS" + RETURN_IT)));
        state.setCode(FIRST, Code.delegatingTo(SECOND));
        Request request = Request.of(SENDER, FIRST, Word.ZERO, Bytes.NONE, 100_000);
        assertThat(Word.of(new Machine(state, Fork.PRAGUE).send(request, null).output()))
                .isEqualTo(FIRST);
        assertThat(new Machine(state, Fork.CANCUN).send(request, null).status()).isEqualTo(Status.INVALID_OPCODE);

        assertThat(run("1 CLZ").ok()).isTrue();
        assertThat(new Machine(state, Fork.PRAGUE).send(request, null).status()).isEqualTo(Status.INVALID_OPCODE);
    }

    @Test
    void aLackingPrecompileHasNoResultUnlessTheCallMustFail() {
        assertThat(valueOf("0 0 191 0 10 60000 STATICCALL")).isEqualTo(Word.ZERO);
        assertThatThrownBy(() -> run("1 0 SSTORE 0 0 192 0 10 60000 STATICCALL"))
                .isInstanceOf(UnsupportedException.class);
        assertThat(valueOf("0 SLOAD")).isEqualTo(Word.ZERO);
    }

    @Test
    void aTracerSeesFramesBranchesComparisonsStorageAndPreimages() {
        List<String> seen = new ArrayList<>();
        state.setCode(SECOND, Code.of(Assembly.of("1 0 KECCAK256 0 0 REVERT")));
        state.setCode(FIRST, Code.of(Assembly.of("3 0 SLOAD SUB 9 JUMPI STOP JUMPDEST 5 6 LT 0 SSTORE" + CALL_SECOND)));
        machine.send(Request.of(SENDER, FIRST, Word.ZERO, Bytes.NONE, 100_000), new Tracer() {
            @Override
            public void exited(Message message, Exit exit) {
                seen.add(exit.status() + " at depth " + message.depth());
            }

            @Override
            public void branched(Code code, int pc, boolean taken) {
                seen.add(pc + " taken: " + taken);
            }

            @Override
            public void compared(Code code, int pc, Opcode opcode, Word left, Word right) {
                seen.add(pc + " " + left + " " + opcode + " " + right);
            }

            @Override
            public void loaded(Word address, Word key, Word value) {
                seen.add("load " + key);
            }

            @Override
            public void stored(Word address, Word key, Word before, Word after) {
                seen.add("store " + key);
            }

            @Override
            public void hashed(byte[] memory, int offset, int size, Word hash) {
                seen.add("hash " + size);
            }
        });
        assertThat(seen)
                .containsExactly(
                        "load 0x0",
                        "4 0x0 SUB 0x3",
                        "7 taken: true",
                        "14 0x6 LT 0x5",
                        "store 0x0",
                        "hash 1",
                        "REVERT at depth 1",
                        "SUCCESS at depth 0");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0 SLOAD ISZERO,                          true
            0 SLOAD 6 JUMPI STOP JUMPDEST 1,         true
            0 SLOAD DUP ISZERO POP,                  false
            0 SLOAD ISZERO 0 SLOAD,                  false
            0 SLOAD DUP JUMPI INVALID INVALID INVALID JUMPDEST 1, false
            """)
    void aViewThatOnlyTestsASlotForZeroDoesNotDependOnItsValue(String code, boolean onlyTests) {
        Cell<Word> slot = state.slot(state.account(FIRST), Word.ZERO);
        state.set(slot, Word.of(7));
        state.setCode(FIRST, Code.of(Assembly.of(code + RETURN_IT)));
        Footprint footprint =
                state.footprintOf(() -> assertThat(run(code + RETURN_IT).ok()).isTrue());
        Footprint union = Footprint.union(List.of(footprint, footprint));

        state.set(slot, Word.of(8));
        assertThat(List.of(footprint.holds(), union.holds())).containsOnly(onlyTests);
        state.set(slot, Word.ZERO);
        assertThat(List.of(footprint.holds(), union.holds())).containsOnly(false);
    }

    private Word valueOf(String code) {
        return Word.of(run(code + RETURN_IT).output());
    }

    private Receipt run(String code) {
        state.setCode(FIRST, Code.of(Assembly.of(code)));
        return machine.send(Request.of(SENDER, FIRST, Word.ZERO, Bytes.NONE, 1_000_000), null);
    }
}
