package dev.chainstep.properties.quorum;

import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.Deregister;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.properties.RunOptions;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;

/** Short ways to write quorum operations in tests. */
final class Scripts {
    static final QuorumConfig CONFIG = new QuorumConfig(4, 2);

    private Scripts() {}

    /** One strategy of weight 1, in which any heavier newcomer may displace anyone. */
    static CreateQuorum quorum(int seats, long minimum) {
        return new CreateQuorum(
                seats,
                10_000,
                10_000,
                BigInteger.valueOf(minimum),
                List.of(new StrategyParams(new StrategyId(0), Protocol.UNIT_MULTIPLIER)),
                true);
    }

    static Deposit deposit(int operator, long shares) {
        return new Deposit(new OperatorId(operator), new StrategyId(0), BigInteger.valueOf(shares));
    }

    static Withdraw withdraw(int operator, long shares) {
        return new Withdraw(new OperatorId(operator), new StrategyId(0), BigInteger.valueOf(shares));
    }

    static Register register(int operator, long... quorums) {
        return new Register(new OperatorId(operator), quorums(quorums));
    }

    static RegisterWithChurn churn(int operator, long quorum, int target) {
        return new RegisterWithChurn(
                new OperatorId(operator),
                quorums(quorum),
                List.of(new Kick(new QuorumId(quorum), new OperatorId(target))));
    }

    static Deregister deregister(int operator, long... quorums) {
        return new Deregister(new OperatorId(operator), quorums(quorums));
    }

    static Eject eject(int operator, long... quorums) {
        return new Eject(new OperatorId(operator), quorums(quorums), true);
    }

    static UpdateOperators update(int operator) {
        return new UpdateOperators(List.of(new OperatorId(operator)));
    }

    static List<QuorumId> quorums(long... numbers) {
        return LongStream.of(numbers).mapToObj(QuorumId::new).toList();
    }

    static RunOptions seeded(long traces) {
        return RunOptions.defaults()
                .withSeed(1)
                .withTraces(traces)
                .withThreads(1)
                .withoutSaving();
    }
}
