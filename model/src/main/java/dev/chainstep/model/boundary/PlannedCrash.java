package dev.chainstep.model.boundary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CaseFormat;
import io.vavr.control.Option;

/**
 * Where one attempt at a unit dies: after a phase, or after its n-th commit to either store, counted from 1.
 *
 * @param shard the shard of a phase that runs once a shard
 * @param shards the shard count that is configured from the restart on
 */
public record PlannedCrash(Option<After> after, Option<Long> shard, Option<Long> commit, Option<Long> shards) {
    /** A phase of a unit's lifecycle. */
    public enum After {
        INITIALIZE,
        LOAD,
        COMPUTE,
        COMMIT_STATE,
        COMMIT_ARCHIVE,
        FINALIZE;

        public boolean isPerShard() {
            return this != INITIALIZE && this != FINALIZE;
        }

        @Override
        public String toString() {
            return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
        }
    }

    public PlannedCrash {
        checkArgument(after.isDefined() != commit.isDefined(), "a crash has either \"after\" or \"commit\"");
        boolean perShard = after.exists(After::isPerShard);
        checkArgument(!perShard || shard.isDefined(), "a crash after %s needs a \"shard\"", after.getOrNull());
        checkArgument(perShard || shard.isEmpty(), "\"shard\" goes only with a phase that runs for each shard");
        shard.forEach(index -> Limits.notNegative("shard", index));
        commit.forEach(count -> Limits.notNegative("commit", count));
        shards.forEach(count -> Limits.notNegative("shards", count));
    }

    /** After {@code initialize} or {@code finalize}. */
    public static PlannedCrash after(After phase) {
        return new PlannedCrash(Option.of(phase), Option.none(), Option.none(), Option.none());
    }

    public static PlannedCrash after(After phase, long shard) {
        return new PlannedCrash(Option.of(phase), Option.of(shard), Option.none(), Option.none());
    }

    public static PlannedCrash afterCommit(long commit) {
        return new PlannedCrash(Option.none(), Option.none(), Option.of(commit), Option.none());
    }

    public PlannedCrash restartingWith(Option<Long> shardCount) {
        return new PlannedCrash(after, shard, commit, shardCount);
    }
}
