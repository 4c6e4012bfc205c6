package dev.chainstep.model.boundary;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A pool that exists from the start.
 *
 * @param operator the account that gets the leader reward and the refund; it need not be an owner
 */
public record GenesisPool(
        PoolId id,
        AccountId operator,
        List<AccountId> owners,
        Lovelace pledge,
        Lovelace cost,
        BigFraction margin,
        long prevBlocks) {
    public GenesisPool {
        owners = ImmutableList.copyOf(owners);
        Limits.pool(owners, pledge, cost, margin);
        Limits.count("prevBlocks", prevBlocks);
    }
}
