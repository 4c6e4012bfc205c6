package dev.chainstep.properties.boundary;

import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.PlannedCrash;
import dev.chainstep.model.boundary.PlannedCrash.After;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Draw.Setting;
import dev.chainstep.properties.LockstepAction;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/** Actions that run work units, with shard counts and crashes mixed in. */
final class UnitActions {
    static final Setting CRASHES = Setting.of("crashes", "none", "some", "some", "many");
    static final Setting SHARD_COUNTS = Setting.of("shardCounts", "fixed", "mixed", "mixed", "mixed");

    private static final int PHASES = EpochPhase.values().length;

    private UnitActions() {}

    static final class RunDueUnit extends LockstepAction<Ledger> {
        @Override
        public boolean essential() {
            return true;
        }

        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return unit(ledger, 0, draw);
        }
    }

    /** A unit that is complete, mostly the one that ran last. */
    static final class RepeatUnit extends LockstepAction<Ledger> {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return unit(ledger, -draw.among(1, 1, 1, 2, 3, 4), draw);
        }
    }

    static final class RunUnitEarly extends LockstepAction<Ledger> {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            return unit(ledger, draw.between(1, PHASES), draw);
        }
    }

    /** A count that does not divide 256, at the start or for a restart. */
    static final class MiscountShards extends LockstepAction<Ledger> {
        @Override
        public Operation generate(Ledger ledger, Draw draw) {
            UnitRun unit = unit(ledger, draw.between(-1, 1), draw);
            Option<Long> bad = Option.of(draw.among(0L, 3L, 6L, 255L, 512L));
            if (unit.crashes().isEmpty()) {
                return unit.with(bad, List.of());
            }
            List<PlannedCrash> crashes = new ArrayList<>(unit.crashes());
            int index = draw.below(crashes.size());
            crashes.set(index, crashes.get(index).restartingWith(bad));
            return unit.with(unit.shards(), crashes);
        }
    }

    /** The unit that lies so many places after the one that is due. */
    private static UnitRun unit(Ledger ledger, int offset, Draw draw) {
        long place = Math.max(
                0, ledger.epoch().number() * PHASES + ledger.epoch().phase().ordinal() + offset);
        Option<Long> shards = otherCount(draw);
        return UnitRun.of(
                EpochPhase.values()[(int) (place % PHASES)],
                place / PHASES,
                shards,
                crashes(shards.getOrElse((long) ledger.config().shards()), draw));
    }

    private static Option<Long> otherCount(Draw draw) {
        return Option.when(
                draw.setting(SHARD_COUNTS).equals("mixed") && draw.oneIn(2), () -> (long) Picks.shardCount(draw));
    }

    /** Follows the cursor that a correct unit would leave, so that later crashes of a series are reached too. */
    private static List<PlannedCrash> crashes(long shards, Draw draw) {
        int count = switch (draw.setting(CRASHES)) {
            case "some" -> draw.among(0, 0, 1, 1, 2);
            case "many" -> draw.between(1, 4);
            default -> 0;
        };
        List<PlannedCrash> crashes = new ArrayList<>();
        long total = shards;
        long committed = 0;
        while (crashes.size() < count) {
            long first = Math.min(committed, total - 1);
            long shard = draw.among(first, total - 1, draw.between(first, total - 1), draw.between(first, total - 1));
            PlannedCrash crash;
            if (draw.oneIn(4)) {
                // Up to two commits for each shard, and two for the global pass.
                crash = PlannedCrash.afterCommit(shard - first + draw.between(1, 4));
                committed = shard + 1;
            } else {
                After phase = draw.oneOf(After.class);
                crash = phase.isPerShard() ? PlannedCrash.after(phase, shard) : PlannedCrash.after(phase);
                committed = switch (phase) {
                    case INITIALIZE -> committed;
                    case LOAD, COMPUTE -> shard;
                    case COMMIT_STATE, COMMIT_ARCHIVE -> shard + 1;
                    case FINALIZE -> total;
                };
            }
            Option<Long> restart = otherCount(draw);
            total = committed == 0 ? restart.getOrElse(total) : total;
            crashes.add(crash.restartingWith(restart));
        }
        return crashes;
    }
}
