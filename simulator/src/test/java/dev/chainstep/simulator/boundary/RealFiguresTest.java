package dev.chainstep.simulator.boundary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.PoolId;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Figures of real Cardano networks. They lie beside the checkout, or where CHAINSTEP_SHARED says. */
class RealFiguresTest {
    static Stream<Named<Sut<BoundaryConfig>>> ledgers() {
        return Stream.of(named("model", new ModelAsSut()), named("node", new LedgerNode(Set.of())));
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void reproducesThePotsOf325MainnetEpochs(Sut<BoundaryConfig> ledger) throws Exception {
        List<String> lines = Files.readAllLines(shared("mainnet-pots.csv"));
        List<String> columns = Splitter.on(',').splitToList(lines.get(0));
        assertThat(lines).hasSize(1 + 325);
        for (String line : Iterables.skip(lines, 1)) {
            List<String> cells = Splitter.on(',').splitToList(line);
            Function<String, Value> row = column -> Value.of(cells.get(columns.indexOf(column)));
            long epoch = row.apply("epoch").asLong();

            ledger.start(mainnet(row));
            ledger.perform(UnitRun.of(EpochPhase.OPEN, epoch));
            ledger.perform(UnitRun.of(EpochPhase.REWARDED, epoch));

            Map<Key, Value> state = ledger.observe().toMap();
            assertThat(state.get(BoundaryKeys.INCENTIVES).asObject())
                    .as("epoch %s", epoch)
                    .containsEntry("rewardPot", row.apply("rewardPot"))
                    .containsEntry("treasuryCut", row.apply("treasuryCut"));
            assertThat(state.get(BoundaryKeys.TREASURY).asLong()
                            + row.apply("treasuryOther").asLong())
                    .as("treasury after epoch %s", epoch)
                    .isEqualTo(row.apply("treasuryAfter").asLong());
        }
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void reproducesTheRewardsOf11MainnetPools(Sut<BoundaryConfig> ledger) throws Exception {
        reproduce(ledger, "mainnet-pools.jsonl.gz", 11);
    }

    @ParameterizedTest
    @MethodSource("ledgers")
    void reproduces4WholePreviewEpochs(Sut<BoundaryConfig> ledger) throws Exception {
        reproduce(ledger, "preview-epochs.jsonl.gz", 4);
    }

    private static void reproduce(Sut<BoundaryConfig> ledger, String file, int cases) throws Exception {
        List<String> lines;
        try (InputStream bytes = new GZIPInputStream(Files.newInputStream(shared(file)))) {
            lines = new String(bytes.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
        assertThat(lines).hasSize(cases);
        for (String line : lines) {
            Value figures = JsonText.parse(line);
            ledger.start(RecordForm.read(BoundaryConfig.class, figures.field("config")));
            for (Value action : figures.field("script").asList()) {
                assertThat(ledger.perform(ModelAsSut.OPERATIONS.read(action)).outcome())
                        .isEqualTo(Outcome.OK);
            }
            Map<Key, Value> state = ledger.observe().toMap();
            assertThat(figures.field("expect").asObject())
                    .isNotEmpty()
                    .allSatisfy((key, expected) -> assertThat(state.getOrDefault(Key.of(key), Value.Null.NULL))
                            .as("%s of %s", key, figures.field("name"))
                            .isEqualTo(expected));
        }
    }

    /** One pool without stake stands for all that made blocks. Before Babbage, so that d counts. */
    private static BoundaryConfig mainnet(Function<String, Value> row) {
        Function<String, Lovelace> amount =
                column -> new Lovelace(row.apply(column).asBigInteger());
        Lovelace none = Lovelace.ZERO;
        return new BoundaryConfig(
                row.apply("epoch").asLong(),
                1,
                432_000,
                BigFraction.of(1, 20),
                Lovelace.of(45_000_000_000_000_000L),
                amount.apply("reserves"),
                amount.apply("treasuryBefore"),
                amount.apply("fees"),
                none,
                none,
                none,
                none,
                0,
                0,
                new Params(
                        Era.MARY,
                        row.apply("d").asRatio(),
                        row.apply("rho").asRatio(),
                        row.apply("tau").asRatio(),
                        1,
                        BigFraction.ZERO),
                List.of(),
                List.of(new GenesisPool(
                        new PoolId(0),
                        new AccountId(0),
                        List.of(),
                        none,
                        none,
                        BigFraction.ZERO,
                        row.apply("poolBlocks").asLong())));
    }

    private static Path shared(String file) {
        // Tests run in the module's folder, one below the checkout.
        Path shared = Path.of(System.getenv().getOrDefault("CHAINSTEP_SHARED", "../../shared"));
        Path folder = shared.resolve("conformance/boundary").toAbsolutePath().normalize();
        assumeTrue(Files.isDirectory(folder), () -> "real Cardano figures not checked: there is no " + folder);
        return folder.resolve(file);
    }
}
