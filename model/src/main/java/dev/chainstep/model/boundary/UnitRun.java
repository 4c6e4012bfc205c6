package dev.chainstep.model.boundary;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Default;
import dev.chainstep.model.Operation;
import io.vavr.control.Option;
import java.util.List;

/** One of the three work units of an epoch, run to its end through any number of crashes. */
public sealed interface UnitRun extends Operation {
    /** The epoch that it runs in; for ESTART, the one that it leaves. */
    long epoch();

    /** The shard count, if not the config's. */
    Option<Long> shards();

    /** One crash for each attempt. An attempt that never reaches its crash finishes the unit. */
    List<PlannedCrash> crashes();

    EpochPhase dueIn();

    /** The same unit, carried out in another way. */
    default UnitRun with(Option<Long> shards, List<PlannedCrash> crashes) {
        return of(dueIn(), epoch(), shards, crashes);
    }

    /** The unit that is due in a phase, with the config's shard count and no crash. */
    static UnitRun of(EpochPhase dueIn, long epoch) {
        return of(dueIn, epoch, Option.none(), List.of());
    }

    static UnitRun of(EpochPhase dueIn, long epoch, Option<Long> shards, List<PlannedCrash> crashes) {
        return switch (dueIn) {
            case OPEN -> new Rupd(epoch, shards, crashes);
            case REWARDED -> new Ewrap(epoch, shards, crashes);
            case CLOSED -> new Estart(epoch, shards, crashes);
        };
    }

    /** Computes the rewards for the last epoch. */
    record Rupd(
            long epoch, Option<Long> shards, @Default("[]") List<PlannedCrash> crashes) implements UnitRun {
        public Rupd {
            crashes = ImmutableList.copyOf(crashes);
            Limits.unitRun(epoch, shards, crashes);
        }

        @Override
        public EpochPhase dueIn() {
            return EpochPhase.OPEN;
        }
    }

    /** Closes the epoch: pays rewards, MIRs and refunds, and settles governance. */
    record Ewrap(
            long epoch, Option<Long> shards, @Default("[]") List<PlannedCrash> crashes) implements UnitRun {
        public Ewrap {
            crashes = ImmutableList.copyOf(crashes);
            Limits.unitRun(epoch, shards, crashes);
        }

        @Override
        public EpochPhase dueIn() {
            return EpochPhase.REWARDED;
        }
    }

    /** Opens the next epoch: rotates snapshots and parameters. */
    record Estart(
            long epoch, Option<Long> shards, @Default("[]") List<PlannedCrash> crashes) implements UnitRun {
        public Estart {
            crashes = ImmutableList.copyOf(crashes);
            Limits.unitRun(epoch, shards, crashes);
        }

        @Override
        public EpochPhase dueIn() {
            return EpochPhase.CLOSED;
        }
    }
}
