package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Result;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.util.List;

/**
 * The real core: an operator stakes tokens with itself, and queues withdrawals. Traces also reach amounts that no token
 * has; those are credited as the strategy manager would credit them, with no tokens behind them.
 */
final class CoreShares implements Shares {
    /** A strategy multiplies a deposit by its total, and both must stay far enough below 2^128. */
    private static final int WIDEST_DEPOSIT_BITS = 112;

    private static final Function ENROL = Function.parse("registerAsOperator((address,address,uint32),string)");
    private static final Function TOKEN_BALANCE = Function.parse("balanceOf(address)", "(uint256)");
    private static final Function TRANSFER = Function.parse("transfer(address,uint256)");
    private static final Function APPROVE = Function.parse("approve(address,uint256)");
    private static final Function DEPOSIT = Function.parse("depositIntoStrategy(address,address,uint256)", "(uint256)");
    private static final Function DEPOSITED = Function.parse("stakerStrategyShares(address,address)", "(uint256)");
    private static final Function WITHDRAW = Function.parse("queueWithdrawals((address[],uint256[],address)[])");
    private static final Function CREDIT = Function.parse("increaseDelegatedShares(address,address,uint256)");
    private static final Function DEBIT = Function.parse("decreaseDelegatedShares(address,address,uint256)");

    private final DevChain chain;
    private final Address delegation;
    private final Deployment.Core core;
    private final Cast cast;
    private final List<Address> tokens;
    private long credits;

    CoreShares(DevChain chain, Address delegation, Deployment.Core core, List<Address> strategies, Cast cast) {
        this.chain = chain;
        this.delegation = delegation;
        this.core = core;
        this.cast = cast;
        Middleware.requireSame(chain, delegation, "strategyManager", core.strategyManager(), "strategyManager");
        tokens = strategies.stream()
                .map(strategy -> Middleware.ask(chain, strategy, "underlyingToken"))
                .toList();
        for (int i = 0; i < tokens.size(); i++) {
            if (heldTokens(i).signum() == 0) {
                throw new NoVerdictException(
                        "the token holder " + core.tokenHolders().get(i) + " has none of the token " + tokens.get(i));
            }
        }
    }

    @Override
    public void enrol(Address operator) {
        send(operator, delegation, ENROL, Tuple.of(operator, Hex.ZERO_ADDRESS, 0L), "");
    }

    @Override
    public void move(Address operator, StrategyId strategy, BigInteger from, BigInteger to) {
        if (to.compareTo(from) > 0) {
            deposit(operator, strategy, to.subtract(from));
        } else {
            withdraw(operator, cast.address(strategy), from.subtract(to));
        }
    }

    private void deposit(Address operator, StrategyId id, BigInteger amount) {
        int index = (int) id.value();
        Address strategy = cast.address(id);
        if (amount.bitLength() > WIDEST_DEPOSIT_BITS || amount.compareTo(heldTokens(index)) > 0) {
            credits++;
            send(core.strategyManager(), delegation, CREDIT, operator, strategy, amount);
            return;
        }
        Address token = tokens.get(index);
        send(core.tokenHolders().get(index), token, TRANSFER, operator, amount);
        send(operator, token, APPROVE, core.strategyManager(), amount);
        BigInteger issued = send(operator, core.strategyManager(), DEPOSIT, strategy, token, amount)
                .number();
        if (!issued.equals(amount)) {
            throw new NoVerdictException("the strategy at " + strategy + " must issue one share for each unit of its "
                    + "token, but issued " + issued + " for " + amount);
        }
    }

    private void withdraw(Address operator, Address strategy, BigInteger amount) {
        Call deposited = Call.to(core.strategyManager(), DEPOSITED, operator, strategy);
        BigInteger backed = amount.min(chain.call(deposited).required().number());
        if (backed.signum() > 0) {
            Tuple withdrawal = Tuple.of(new Address[] {strategy}, new BigInteger[] {backed}, operator);
            send(operator, delegation, WITHDRAW, (Object) new Tuple[] {withdrawal});
        }
        if (!backed.equals(amount)) {
            send(core.strategyManager(), delegation, DEBIT, operator, strategy, amount.subtract(backed));
        }
    }

    private BigInteger heldTokens(int index) {
        Call balance =
                Call.to(tokens.get(index), TOKEN_BALANCE, core.tokenHolders().get(index));
        return chain.call(balance).required().number();
    }

    @CanIgnoreReturnValue
    private Result send(Address from, Address to, Function function, Object... arguments) {
        return chain.send(from, Call.to(to, function, arguments)).required();
    }

    @Override
    public List<String> notes() {
        return credits == 0
                ? List.of()
                : List.of(credits + " deposits were too large for their token, and were credited without the strategy");
    }
}
