package dev.chainstep.properties.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.PlannedCrash;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Narrator;
import io.vavr.control.Option;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundaryNarratorTest {
    private final Narrator narrator = new BoundaryNarrator();
    private final Lockstep<Ledger> ledger = BoundarySuite.create()
            .start(DueUnit.curated("owners-across-shards", EpochPhase.OPEN).config());
    private final UnitRun crashingRupd = new UnitRun.Rupd(
            10,
            Option.none(),
            List.of(
                    PlannedCrash.after(PlannedCrash.After.COMMIT_STATE, 1).restartingWith(Option.of(16L)),
                    PlannedCrash.afterCommit(2)));

    @Test
    void aRewardIsExplainedByItsCrashesItsShardAndItsPool() {
        ledger.perform(crashingRupd);

        List<String> lines =
                narrator.explain(ledger.observed().latestTransition(BoundaryKeys.PENDING_MEMBER.key(511, 1)));

        assertThat(lines)
                .startsWith(
                        "RUPD of epoch 10 ran with 4 shards, set to crash after commitState of shard 1 and restart with 16 shards; then after commit 2.",
                        "pending/511/member/1 lies in shard 3 of 4, or 15 of 16.");
        assertThat(lines.get(2)).contains("pledged 1200000000", "owner 70 lies in shard 1 of 4");
    }

    @Test
    void theTimelineMarksCrashesAndEpochs() {
        ledger.perform(crashingRupd);
        ledger.perform(UnitRun.of(EpochPhase.REWARDED, 10));
        ledger.perform(UnitRun.of(EpochPhase.CLOSED, 10));

        assertThat(narrator.marks(ledger.observed().branch()))
                .extracting(mark -> mark.kind() + " at " + mark.step())
                .containsExactly("crash at 1", "epoch at 3");
    }
}
