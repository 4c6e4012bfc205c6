package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.MockNode.Reverted;
import dev.chainstep.sut.evm.VaultSut.Lock;
import dev.chainstep.sut.evm.VaultSut.Release;
import dev.chainstep.sut.evm.VaultSut.Wait;
import java.math.BigInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ContractSutTest {
    private static final Address VAULT = MockNode.address(0xabc);
    private static final long DUE = 0;
    private static final long DELAY_SECONDS = 120;

    private final MockNode node = new MockNode();
    private Object asFound;
    private VaultSut sut;

    @BeforeEach
    void deployAndStart() {
        node.define(VAULT, VaultSut.LOCKED, (frame, arguments) -> Tuple.singleton(frame.load(slot(arguments.get(0)))));
        node.define(VAULT, VaultSut.LOCK, (frame, arguments) -> {
            BigInteger total = frame.load(slot(frame.sender())).add(arguments.get(0));
            if (total.bitLength() > 256) {
                throw Reverted.with("Panic(uint256)", BigInteger.valueOf(0x11));
            }
            frame.store(slot(frame.sender()), total);
            frame.store(DUE, BigInteger.valueOf(frame.time() + DELAY_SECONDS));
            return Tuple.EMPTY;
        });
        node.define(VAULT, VaultSut.RELEASE, (frame, arguments) -> {
            if (frame.load(slot(frame.sender())).signum() == 0) {
                throw Reverted.with("Error(string)", "Vault: nothing to release");
            } else if (frame.time() < frame.load(DUE).longValue()) {
                throw Reverted.with("TooEarly(uint256)", frame.load(DUE));
            }
            frame.store(slot(frame.sender()), BigInteger.ZERO);
            return Tuple.EMPTY;
        });
        asFound = node.contents();
        sut = new VaultSut(node.uri(), VAULT);
        sut.start(new VaultSut.Config(2));
    }

    @AfterEach
    void stop() {
        sut.close();
        node.close();
    }

    @Test
    void stringsCustomErrorsAndPanicsMapToReasons() {
        assertThat(outcome(new Release(0))).isEqualTo("nothing-locked");
        assertThat(outcome(new Lock(0, BigInteger.TWO.pow(255)))).isEqualTo("ok");
        assertThat(outcome(new Lock(0, BigInteger.TWO.pow(255)))).isEqualTo("overflow");
        assertThat(outcome(new Release(0))).isEqualTo("too-early");
        assertThat(sut.notes()).isEmpty();
    }

    @Test
    void timeMovesTwelveSecondsABlockAndNotOtherwise() {
        sut.perform(new Lock(1, BigInteger.TEN));
        sut.perform(new Wait(9));
        assertThat(outcome(new Release(1))).isEqualTo("too-early");
        sut.perform(new Wait(1));
        assertThat(outcome(new Release(1))).isEqualTo("ok");
        assertThat(sut.observe()).hasToString("{block: 11, locked/0: 0, locked/1: 0}");
    }

    @Test
    void aRollbackCountsRejectedStepsAndRestoresStorageAndTime() {
        sut.perform(new Lock(0, BigInteger.TEN));
        sut.perform(new Wait(1_000_000_000));
        sut.perform(new Release(0));
        sut.perform(new Release(0));

        assertThat(sut.perform(new ChainOperation.Rollback(3)).state())
                .hasToString("{block: 1, locked/0: 10, locked/1: 0}");
        assertThat(sut.perform(new ChainOperation.Rollback(Long.MAX_VALUE)).state())
                .hasToString("{block: 1, locked/0: 0, locked/1: 0}");
    }

    @Test
    void aNewTraceForgetsTheLast() {
        for (int trace = 0; trace < 2; trace++) {
            sut.perform(new Lock(0, BigInteger.TEN));
            sut.perform(new Wait(3));
            sut.start(new VaultSut.Config(1));
            assertThat(sut.observe()).hasToString("{block: 1, locked/0: 0}");
        }
    }

    @Test
    void closingLeavesTheNodeAsItWasFound() {
        sut.perform(new Lock(0, BigInteger.TEN));
        assertThat(node.contents()).isNotEqualTo(asFound);
        sut.close();
        assertThat(node.contents()).isEqualTo(asFound);
        assertThatThrownBy(() -> sut.perform(new Lock(0, BigInteger.TEN))).isInstanceOf(NoVerdictException.class);
    }

    @Test
    void revertsThatNothingMapsAreRejectionsAndAreListed() {
        releaseThrows(Reverted.with("Error(string)", "closed\nfor today"));
        assertThat(outcome(new Release(0))).isEqualTo("rejected");
        sut.perform(new Release(1));
        releaseThrows(Reverted.with("Closed()"));
        sut.perform(new Release(0));
        releaseThrows(new Reverted(new byte[0], false));
        sut.perform(new Release(0));

        assertThat(sut.notes())
                .map(note -> note.substring(note.indexOf('(')))
                .containsExactly(
                        "(2x): release reverted with \"closed\\nfor today\"",
                        "(1x): release reverted with custom error 0x"
                                + Function.parse("Closed()").selectorHex(),
                        "(1x): release reverted with no data");
    }

    @Test
    void theListOfUnmappedRevertsIsBounded() {
        for (int i = 0; i < 30; i++) {
            releaseThrows(Reverted.with("Error(string)", "error " + i));
            sut.perform(new Release(0));
        }
        assertThat(sut.notes()).hasSize(21).last().asString().endsWith("(10x): others");
    }

    @Test
    void runningOutOfGasIsNoRejectionEvenUnderAMappedMessage() {
        byte[] mapped = Function.parse("Error(string)")
                .encodeCallWithArgs("nothing to release")
                .array();
        releaseThrows(new Reverted(mapped, true));
        assertThatThrownBy(() -> sut.perform(new Release(0)))
                .isInstanceOf(SutFailure.class)
                .hasMessageContaining("release ran out of gas");
    }

    @Test
    void aViewThatRevertsIsAFailureOfTheContract() {
        node.define(VAULT, VaultSut.LOCKED, (frame, arguments) -> {
            throw Reverted.with("Panic(uint256)", BigInteger.valueOf(0x32));
        });
        assertThatThrownBy(sut::observe)
                .isInstanceOf(SutFailure.class)
                .hasMessageEndingWith("reverted with panic 0x32");
    }

    private void releaseThrows(Reverted reverted) {
        node.define(VAULT, VaultSut.RELEASE, (frame, arguments) -> {
            throw reverted;
        });
    }

    private String outcome(Operation operation) {
        return sut.perform(operation).outcome().name();
    }

    private static long slot(Address user) {
        return user.value().intValue() & Integer.MAX_VALUE;
    }
}
