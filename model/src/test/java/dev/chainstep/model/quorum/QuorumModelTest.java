package dev.chainstep.model.quorum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.rules.QuorumModel;
import dev.chainstep.model.quorum.rules.QuorumState;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the recordings cannot show: input that means nothing. */
class QuorumModelTest {
    private static final OperatorId OPERATOR = new OperatorId(0);
    private static final StrategyId STRATEGY = new StrategyId(0);
    private static final List<QuorumId> QUORUMS = List.of(new QuorumId(0));

    private final QuorumModel model = new QuorumModel();
    private final QuorumState genesis = model.initial(new QuorumConfig(2, 1));

    @Test
    void anIdOutsideTheConfigIsMalformedWhereverItStands() {
        OperatorId stranger = new OperatorId(2);
        List<StrategyParams> unknown = List.of(new StrategyParams(new StrategyId(1), BigInteger.ONE));

        assertThat(List.of(
                        new Deposit(stranger, STRATEGY, BigInteger.ONE),
                        new Withdraw(OPERATOR, new StrategyId(1), BigInteger.ONE),
                        new Register(stranger, QUORUMS),
                        new RegisterWithChurn(OPERATOR, QUORUMS, List.of(new Kick(new QuorumId(0), stranger))),
                        new Eject(stranger, QUORUMS, false),
                        new UpdateOperators(List.of(OPERATOR, stranger)),
                        new UpdateOperatorsForQuorum(QUORUMS, List.of(List.of(stranger))),
                        new CreateQuorum(1, 0, 0, BigInteger.ZERO, unknown, true),
                        new AddStrategies(new QuorumId(0), unknown, true)))
                .allMatch(
                        operation -> model.apply(genesis, operation) instanceof Answer.Malformed<QuorumState> malformed
                                && malformed.why().contains("outside the config"));
    }

    @Test
    void aBalanceStaysBelowTwoToThe256() {
        Deposit half = new Deposit(OPERATOR, STRATEGY, BigInteger.TWO.pow(255));
        QuorumState rich = ((Answer.Exactly<QuorumState>) model.apply(genesis, half)).nextOr(genesis);

        assertThat(model.apply(rich, half)).isEqualTo(Answer.malformed("a share balance must stay below 2^256"));
    }

    @Test
    void argumentsThatTheContractsCannotHoldAreRefused() {
        assertThatThrownBy(() -> new Register(new OperatorId(53), QUORUMS))
                .hasMessageContaining("operator 53 needs a key");
        assertThatThrownBy(() -> new QuorumId(256)).hasMessageContaining("0 to 255");
        assertThatThrownBy(() -> new SetMinimumStake(new QuorumId(0), BigInteger.TWO.pow(96), true))
                .hasMessageContaining("below 2^96");
        assertThatThrownBy(() -> new SetOperatorSetParams(new QuorumId(0), 1, -1, 0, true))
                .hasMessageContaining("kickBipsOfOperatorStake");
        assertThatThrownBy(() -> new Pause(8, true)).hasMessageContaining("0 to 7");
        assertThatThrownBy(() -> new Tick(0)).hasMessageContaining("1 or more");
        assertThatThrownBy(() -> new QuorumConfig(10_001, 1)).hasMessageContaining("10000");
    }

    @Test
    void keysAddAsTheirSecretsDo() {
        CurvePoint three = CurvePoint.ofSecret(BigInteger.valueOf(3));

        assertThat(CurvePoint.GENERATOR.plus(CurvePoint.GENERATOR).plus(CurvePoint.GENERATOR))
                .isEqualTo(three);
        assertThat(three.minus(three)).isEqualTo(CurvePoint.INFINITY);
        assertThatThrownBy(() -> CurvePoint.of(Value.from(List.of(1, 3)))).isInstanceOf(WrongValueException.class);
    }
}
