package dev.chainstep.properties.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.unit.UnitProperty;
import dev.chainstep.properties.unit.UnitSummary;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedFixturesTest {
    @ParameterizedTest
    @EnumSource
    void eachUnitKeepsTheContractOnGeneratedLedgers(EpochPhase dueIn) {
        UnitSummary summary = DueUnit.harness(dueIn, Set.of())
                .crashingAt(2, 8)
                .withTries(15)
                .checkAll(Arbitraries.longs().map(seed -> firstBoundary(LedgerConfigs.draw(Draw.seeded(seed)), dueIn)));

        assertThat(summary.verdict(UnitProperty.B6)).isEqualTo(Verdict.HELD);
    }

    private static DueUnit firstBoundary(BoundaryConfig config, EpochPhase dueIn) {
        List<Operation> earlier = Stream.of(EpochPhase.values())
                .limit(dueIn.ordinal())
                .<Operation>map(phase -> UnitRun.of(phase, config.epoch()))
                .toList();
        return new DueUnit(config, earlier, UnitRun.of(dueIn, config.epoch()));
    }
}
