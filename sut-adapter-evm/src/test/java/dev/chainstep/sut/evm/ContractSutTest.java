package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.rules.QuorumModel;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.VaultSut.Lock;
import dev.chainstep.sut.evm.VaultSut.Release;
import dev.chainstep.sut.evm.VaultSut.Wait;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceStep;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContractSutTest {
    private final VaultSut sut = new VaultSut(Vault.CODE);

    ContractSutTest() {
        sut.start(new VaultSut.Config(2));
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
    void aFailedAssertIsAFailureAndNoRejection() {
        releaseThrows(Vault.error("Panic(uint256)", BigInteger.ONE));
        assertThatThrownBy(() -> sut.perform(new Release(0)))
                .isInstanceOf(SutFailure.class)
                .hasMessage("release failed an assert");
    }

    @Test
    void anUnmappedRevertAgreesOnlyWithReasonsThatHaveNoMappingEvenInARecording() {
        releaseThrows(Vault.error("Closed()"));
        Reply reply = sut.perform(new Release(0));
        Value line = new TraceStep(new ChainOperation.Restart(), reply, null).write();
        Outcome recorded = TraceStep.read(line, new OperationForm(new QuorumModel()))
                .reply()
                .outcome();

        for (Outcome outcome : List.of(reply.outcome(), recorded)) {
            assertThat(outcome.matches(new Outcome("too-early"))).isFalse();
            assertThat(outcome.matches(new Outcome("closed"))).isTrue();
            assertThat(outcome.matches(Outcome.REJECTED)).isTrue();
        }
        assertThat(sut.logTail()).contains("release reverted with custom error");
    }

    @Test
    void setUpMayUseMoreGasThanAStepAndTooLittleEtherIsARejection() {
        ContractSut<Integer> greedy = new ContractSut<>(DevChain.embedded(), VaultSut.REVERTS) {
            private final Address vault = chain.deploy(Hex.ZERO_ADDRESS, Vault.CODE);
            private final Call burn = Call.to(vault, Vault.BURN, BigInteger.valueOf(20_000_000));

            @Override
            protected void begin(Integer config) {
                chain.send(vault, burn).required();
            }

            @Override
            protected Reply act(Operation operation) {
                return send(vault, operation instanceof Wait ? burn : burn.paying(BigInteger.ONE));
            }

            @Override
            public Observation observe() {
                return new Observation();
            }
        };
        greedy.start(0);
        assertThat(greedy.perform(new Release(0)).outcome().matches(new Outcome("too-early")))
                .isTrue();
        assertThatThrownBy(() -> greedy.perform(new Wait(1))).hasMessageContaining("ran out of gas");
    }

    @Test
    void revertsThatNothingMapsAreRejectionsAndAreListed() {
        releaseThrows(Vault.error("Error(string)", "closed\nfor today"));
        assertThat(outcome(new Release(0))).isEqualTo("rejected");
        sut.perform(new Release(1));
        releaseThrows(Vault.error("Closed()"));
        sut.perform(new Release(0));

        assertThat(sut.notes())
                .map(note -> note.substring(note.indexOf('(')))
                .containsExactly(
                        "(2x): release reverted with \"closed\\nfor today\"",
                        "(1x): release reverted with custom error 0x"
                                + Function.parse("Closed()").selectorHex());
    }

    @Test
    void theListOfUnmappedRevertsIsBounded() {
        for (int i = 0; i < 30; i++) {
            releaseThrows(Vault.error("Error(string)", "error " + i));
            sut.perform(new Release(0));
        }
        assertThat(sut.notes()).hasSize(21).last().asString().endsWith("(10x): others");
    }

    @Test
    void aViewThatRevertsIsAFailureOfTheContract() {
        Result view = sut.chain.call(
                Call.to(sut.vault, Vault.FAIL, (Object) Vault.error("Panic(uint256)", BigInteger.valueOf(0x32))));
        assertThatThrownBy(view::number)
                .isInstanceOf(SutFailure.class)
                .hasMessageEndingWith("reverted with panic 0x32");
    }

    private void releaseThrows(byte[] data) {
        sut.chain.send(sut.vault, Call.to(sut.vault, Vault.REFUSE_WITH, (Object) data));
    }

    private String outcome(Operation operation) {
        return sut.perform(operation).outcome().name();
    }
}
