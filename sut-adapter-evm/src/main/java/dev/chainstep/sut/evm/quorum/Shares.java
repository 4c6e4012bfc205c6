package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import dev.chainstep.model.quorum.StrategyId;
import java.math.BigInteger;
import java.util.List;

/** How share balances change. This sets the scene and is not under test, so a revert here gives no verdict. */
interface Shares {
    /** Prepares an account for a trace. */
    default void enrol(Address operator) {}

    /** Moves a balance to another value. */
    void move(Address operator, StrategyId strategy, BigInteger from, BigInteger to);

    default List<String> notes() {
        return List.of();
    }
}
