package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Lovelace;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The terms of a pool. Its operator gets the leader reward and the refund, and need not be an owner. */
public record PoolParams(
        AccountId operator, List<AccountId> owners, Lovelace pledge, Lovelace cost, BigFraction margin) {
    private static final Comparator<AccountId> ASCENDING = Comparator.comparingLong(AccountId::value);

    public boolean isOwner(AccountId account) {
        return Collections.binarySearch(owners, account, ASCENDING) >= 0;
    }
}
