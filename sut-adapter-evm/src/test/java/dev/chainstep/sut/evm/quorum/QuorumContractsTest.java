package dev.chainstep.sut.evm.quorum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.common.base.Splitter;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.evm.Account;
import dev.chainstep.sut.evm.MockNode;
import dev.chainstep.sut.evm.MockNode.Reverted;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The set-up and the translation. That the mapping fits real bytecode is shown by examples/evm/run. */
class QuorumContractsTest {
    private static final Address ALL_IN_ONE = MockNode.address(0xabc);
    private static final Address PAUSER = MockNode.address(0xdef);
    private static final Account APPROVER = Account.ofKey(BigInteger.valueOf(7));
    private static final OperatorId OPERATOR = new OperatorId(0);
    private static final StrategyId STRATEGY = new StrategyId(0);
    private static final long PAUSED = 0;
    private static final long SHARES = 1;

    private final MockNode node = new MockNode();

    @TempDir
    Path folder;

    QuorumContractsTest() {
        for (String getter : Splitter.on(' ')
                .split(
                        "stakeRegistry blsApkRegistry indexRegistry serviceManager pauserRegistry delegation owner ejector unpauser")) {
            constant(Abi.addressGetter(getter), ALL_IN_ONE);
        }
        constant(Abi.QUORUM_COUNT, 0);
        constant(Abi.OPERATOR_ID, (Object) new byte[32]);
        constant(Abi.PUBKEY, BigInteger.ZERO, BigInteger.ZERO);
        Stream.of(Abi.STATUS, Abi.BITMAP, Abi.IN_AVS).forEach(view -> constant(view, BigInteger.ZERO));
        constant(Function.parse("isOperator(address)", "(bool)"), true);
        constant(Function.parse("getOperatorShares(address,address[])", "(uint256[])"), (Object) new BigInteger[0]);
        node.define(ALL_IN_ONE, Abi.PAUSED, (frame, arguments) -> Tuple.singleton(frame.load(PAUSED)));
        node.define(ALL_IN_ONE, Abi.SHARES, (frame, arguments) -> Tuple.singleton(frame.load(SHARES)));
        node.define(ALL_IN_ONE, Function.parse("setOperatorShares(address,address,uint256)"), (frame, arguments) -> {
            frame.store(SHARES, arguments.get(2));
            return Tuple.EMPTY;
        });
        node.define(ALL_IN_ONE, Abi.PAUSE, (frame, arguments) -> {
            if (!frame.sender().equals(PAUSER)) {
                throw Reverted.with("Error(string)", "msg.sender is not permissioned as pauser");
            }
            frame.store(PAUSED, arguments.get(0));
            return Tuple.EMPTY;
        });
    }

    @AfterEach
    void stop() {
        node.close();
    }

    @Test
    void aStepRepliesWithAllThatMayHaveChanged() throws Exception {
        try (Sut<QuorumConfig> sut = started(1)) {
            assertThat(sut.perform(new Pause(5, false)).outcome()).isEqualTo(Rejections.NOT_AUTHORIZED);
            assertThat(sut.perform(new Pause(5, true)).changes()).asString().contains("paused: 5");
            assertThat(sut.perform(new Tick(1_000_000)).changes()).asString().contains("paused: 5", "block: 1000001");
            assertThat(sut.perform(new LookBack(Long.MAX_VALUE)).changes())
                    .asString()
                    .contains("past/block: " + Long.MAX_VALUE);
        }
    }

    @Test
    void balancesAndTheLookBackFollowARollback() throws Exception {
        try (Sut<QuorumConfig> sut = started(1)) {
            Withdraw withdrawAll = new Withdraw(OPERATOR, STRATEGY, BigInteger.TEN);
            sut.perform(new Deposit(OPERATOR, STRATEGY, BigInteger.TEN));
            Map<Key, Value> afterDeposit = sut.observe().toMap();
            assertThat(sut.perform(withdrawAll).changes()).asString().contains("operator/0/shares/0: null");
            assertThat(sut.perform(withdrawAll).outcome()).isEqualTo(Rejections.INSUFFICIENT_SHARES);
            sut.perform(new LookBack(1));

            assertThat(sut.perform(new ChainOperation.Rollback(3)).state().toMap())
                    .isEqualTo(afterDeposit);
            assertThat(sut.perform(withdrawAll).outcome()).isEqualTo(Outcome.OK);
        }
    }

    @Test
    void addressesAscendWithIdsAndTheFilesRevertsComeFirst() throws Exception {
        List<Address> listed = new ArrayList<>();
        node.define(ALL_IN_ONE, Abi.UPDATE, (frame, arguments) -> {
            listed.clear();
            listed.addAll(List.of(arguments.<Address[]>get(0)));
            throw Reverted.with("Error(string)", "our index is paused");
        });
        try (Sut<QuorumConfig> sut = started(40)) {
            Reply reply = sut.perform(new UpdateOperators(
                    LongStream.range(0, 40).mapToObj(OperatorId::new).toList()));

            assertThat(reply.outcome()).isEqualTo(Rejections.BAD_INDEX);
            assertThat(listed)
                    .doesNotHaveDuplicates()
                    .hasSize(40)
                    .map(Address::value)
                    .isSorted();
        }
    }

    @Test
    void aNewcomersApprovalIsSignedForTheIdOfItsKey() throws Exception {
        AtomicReference<Tuple> sent = new AtomicReference<>();
        constant(Abi.KEY_MESSAGE, BigInteger.ONE, BigInteger.TWO);
        constant(Abi.CONSENT_DIGEST, (Object) new byte[32]);
        node.define(ALL_IN_ONE, Abi.APPROVAL_DIGEST, (frame, arguments) -> Tuple.singleton(arguments.<byte[]>get(1)));
        node.define(ALL_IN_ONE, Abi.REGISTER_WITH_CHURN, (frame, arguments) -> {
            sent.set(arguments);
            return Tuple.EMPTY;
        });
        try (Sut<QuorumConfig> sut = started(4)) {
            sut.perform(new RegisterWithChurn(new OperatorId(3), List.of(), List.of()));
        }
        CurvePoint key = CurvePoint.ofSecret(BigInteger.valueOf(8));
        byte[] id = HexFormat.of().parseHex(key.hash().asText().substring(2));

        assertThat(sent.get().<Tuple>get(2).<Object>get(1)).isEqualTo(Tuple.of(key.x(), key.y()));
        assertThat(sent.get().<Tuple>get(4).<byte[]>get(0)).isEqualTo(APPROVER.sign(id));
    }

    @Test
    void aConfigWithMoreStrategiesThanTheFileIsDeclined() throws Exception {
        try (Sut<QuorumConfig> sut = started(1)) {
            assertThatThrownBy(() -> sut.start(new QuorumConfig(1, 2))).isInstanceOf(DeclinedException.class);
        }
    }

    @Test
    void aBlockThatTheContractsCannotCountGivesNoVerdict() throws Exception {
        try (Sut<QuorumConfig> sut = started(1)) {
            assertThatThrownBy(() -> sut.perform(new Tick(1L << 32))).isInstanceOf(NoVerdictException.class);
        }
    }

    @Test
    void aUsedDeploymentGivesNoVerdict() {
        constant(Abi.QUORUM_COUNT, 2);
        assertRefused("quorumCount() is 2");
    }

    @Test
    void anotherApproversKeyGivesNoVerdict() {
        constant(Abi.addressGetter("churnApprover"), PAUSER);
        assertRefused("the address of churnApproverKey is " + APPROVER);
    }

    @Test
    void anotherDirectoryGivesNoVerdict() {
        constant(Abi.addressGetter("avsDirectory"), PAUSER);
        assertRefused("avsDirectory is " + ALL_IN_ONE);
    }

    @Test
    void aPauserThatIsNoneGivesNoVerdict() {
        constant(Function.parse("isPauser(address)", "(bool)"), false);
        assertRefused("pauser is " + PAUSER);
    }

    private void assertRefused(String cause) {
        Object asFound = node.contents();
        assertThatThrownBy(() -> started(1))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining(cause);
        assertThat(node.contents()).isEqualTo(asFound);
    }

    private void constant(Function view, Object... values) {
        node.define(ALL_IN_ONE, view, (frame, arguments) -> Tuple.from(values));
    }

    private Sut<QuorumConfig> started(int operators) throws Exception {
        Path file = Files.writeString(folder.resolve("deployment.json"), """
                {"rpc":"%s","backEnd":"node","coordinator":"%s","avsDirectory":"%s","pauser":"%s","strategies":["%s"],
                 "churnApproverKey":"0x%064x","shares":"stand-in","reverts":{"our index":"bad-index"}}
                """.formatted(
                        node.uri(), ALL_IN_ONE, ALL_IN_ONE, PAUSER, MockNode.address(1), 7));
        Sut<QuorumConfig> sut = QuorumContracts.factory(DeploymentFile.read(file.toString()), Duration.ofSeconds(30))
                .open();
        sut.start(new QuorumConfig(operators, 1));
        return sut;
    }
}
