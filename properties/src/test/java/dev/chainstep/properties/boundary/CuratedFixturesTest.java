package dev.chainstep.properties.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.properties.unit.UnitFailure;
import dev.chainstep.properties.unit.UnitProperty;
import dev.chainstep.properties.unit.UnitSummary;
import dev.chainstep.simulator.boundary.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The ledger's units under the harness that users get. {@code -Dchainstep.golden=update} rewrites the golden files. */
class CuratedFixturesTest {
    private static final Path GOLDEN = Path.of("src/test/resources/boundary/golden");

    static Stream<Arguments> units() throws IOException {
        try (Stream<Path> files = Files.list(DueUnit.FIXTURES)) {
            List<String> names =
                    files.map(MoreFiles::getNameWithoutExtension).sorted().toList();
            return names.stream()
                    .flatMap(name -> Stream.of(EpochPhase.values()).map(dueIn -> Arguments.of(name, dueIn)));
        }
    }

    @ParameterizedTest
    @MethodSource("units")
    void eachUnitGivesItsGoldenFileThroughEveryCrash(String fixture, EpochPhase dueIn) {
        DueUnit due = DueUnit.curated(fixture, dueIn);
        Path golden = GOLDEN.resolve(fixture + "." + Operation.nameOf(due.unit().getClass()) + ".json");

        UnitSummary summary =
                DueUnit.harness(dueIn, Set.of()).crashingAt(1, 4, 8).run(due, golden);

        summary.assertHeld();
    }

    @Test
    void theModelAgreesWithTheNodeThatWroteTheGoldenFiles() {
        assertThat(BoundarySuite.create().replay(DueUnit.FIXTURES).exercised("B5"))
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "PLEDGE_PER_SHARD,      owners-across-shards, OPEN,     B5",
        "RESUME_FROM_ZERO,      babbage,              OPEN,     B3",
        "RESUME_FROM_ZERO,      retiring-pools,       CLOSED,   B3",
        "UNPINNED_SHARD_COUNT,  babbage,              REWARDED, B6",
        "EWRAP_RERUNS,          babbage,              REWARDED, B2",
        "FINALIZE_SKIPPED,      babbage,              REWARDED, B3",
        "CURSOR_BEFORE_ARCHIVE, babbage,              REWARDED, B3",
        "TALLY_IN_MEMORY,       babbage,              OPEN,     B3"
    })
    void theHarnessCatchesAFaultWithNoModel(Fault fault, String fixture, EpochPhase dueIn, UnitProperty property) {
        UnitSummary summary = DueUnit.harness(dueIn, Set.of(fault))
                .crashingAt(4)
                .withShrinkTime(Duration.ZERO)
                .run(DueUnit.curated(fixture, dueIn));

        assertThat(summary.failures()).extracting(UnitFailure::property).contains(property);
    }
}
