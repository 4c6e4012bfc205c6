package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.boundary.Lovelace;
import org.jspecify.annotations.Nullable;

/** The archive rows of one epoch. */
public record EpochLog(
        IdMap<PoolRow> pools,
        IdMap<RewardRow> rewards,
        IdMap<Fate> proposals,
        @Nullable EpochEnd end) {
    static final EpochLog EMPTY = new EpochLog(IdMap.empty(), IdMap.empty(), IdMap.empty(), null);

    /** What a pool earned, and how much of it became pending. */
    public record PoolRow(Lovelace stake, Lovelace ownerStake, long blocks, Lovelace reward, Lovelace distributed) {}

    public record RewardRow(Lovelace amount, boolean paid) {}

    public enum Fate {
        ENACTED,
        DROPPED
    }

    EpochLog withPools(IdMap<PoolRow> changed) {
        return new EpochLog(changed, rewards, proposals, end);
    }

    EpochLog withRewards(IdMap<RewardRow> changed) {
        return new EpochLog(pools, changed, proposals, end);
    }

    EpochLog withProposals(IdMap<Fate> changed) {
        return new EpochLog(pools, rewards, changed, end);
    }

    EpochLog withEnd(@Nullable EpochEnd changed) {
        return new EpochLog(pools, rewards, proposals, changed);
    }
}
