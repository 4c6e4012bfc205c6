package dev.chainstep.model.boundary.rules;

import com.google.common.collect.Iterables;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.Lovelace;

/** An account's rewards that are computed but not yet paid, by pool. */
public record PendingRewards(IdMap<Lovelace> leader, IdMap<Lovelace> member) {
    static final PendingRewards NONE = new PendingRewards(IdMap.empty(), IdMap.empty());

    Lovelace total() {
        Lovelace total = Lovelace.ZERO;
        for (Lovelace reward : Iterables.concat(leader.values(), member.values())) {
            total = total.plus(reward);
        }
        return total;
    }
}
