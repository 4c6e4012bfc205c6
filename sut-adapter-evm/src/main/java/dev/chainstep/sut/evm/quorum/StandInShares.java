package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import java.math.BigInteger;

/** A stand-in for the delegation manager, on which anyone may set a balance. */
final class StandInShares implements Shares {
    private static final Function SET_SHARES = Function.parse("setOperatorShares(address,address,uint256)");
    private static final Function ALL_SHARES = Function.parse("getOperatorShares(address,address[])", "(uint256[])");
    private static final Function IS_OPERATOR = Function.parse("isOperator(address)", "(bool)");

    private final DevChain chain;
    private final Address delegation;
    private final Cast cast;

    StandInShares(DevChain chain, Address delegation, Cast cast) {
        this.chain = chain;
        this.delegation = delegation;
        this.cast = cast;
        // The contracts make the last two calls themselves, where a gap would pass for their own bug.
        Address anyone = Cast.STRANGER.address();
        chain.call(Call.to(delegation, SET_SHARES, anyone, anyone, BigInteger.ZERO))
                .required();
        chain.call(Call.to(delegation, ALL_SHARES, anyone, new Address[0])).required();
        if (!chain.call(Call.to(delegation, IS_OPERATOR, anyone))
                .required()
                .values()
                .<Boolean>get(0)) {
            throw new NoVerdictException("the stand-in at " + delegation + " must take every account for an operator");
        }
    }

    @Override
    public void move(Address operator, StrategyId strategy, BigInteger from, BigInteger to) {
        chain.send(operator, Call.to(delegation, SET_SHARES, operator, cast.address(strategy), to))
                .required();
    }
}
