package dev.chainstep.model.update;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Amount;
import dev.chainstep.model.IdMap;

/** Three independent distributions, by participant. One who is not listed has no stake. */
public record GenesisStake(
        @Amount IdMap<Long> sip,
        @Amount IdMap<Long> impl,
        @Amount IdMap<Long> endorser) {
    public GenesisStake {
        check("sip", sip);
        check("impl", impl);
        check("endorser", endorser);
    }

    /** The same amounts in every role, for participants 1, 2 and so on. */
    public static GenesisStake inEveryRole(long... amounts) {
        IdMap<Long> stake = IdMap.empty();
        for (int i = 0; i < amounts.length; i++) {
            stake = stake.put(i + 1, amounts[i]);
        }
        return new GenesisStake(stake, stake, stake);
    }

    public IdMap<Long> of(Role role) {
        return role == Role.SIP ? sip : role == Role.IMPL ? impl : endorser;
    }

    private static void check(String role, IdMap<Long> amounts) {
        long total = 0;
        for (long amount : amounts.values()) {
            checkArgument(amount >= 0, "%s stake must be 0 or more, not %s", role, amount);
            total += amount;
            checkArgument(total >= 0, "the total %s stake must stay below 2^63", role);
        }
    }
}
