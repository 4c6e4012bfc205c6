package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chainstep.properties.unit.UnitFailure;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.properties.unit.UnitProperty;
import dev.chainstep.properties.unit.UnitSummary;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RentUnitTest {
    private final UnitHarness<Bank> harness = UnitHarness.of(
            "rent",
            RentUnit.LAYOUT,
            Bank::stores,
            bank -> (stores, shards) -> new RentUnit(stores, shards, bank.epoch()));

    @Test
    void aSmallBankGivesTheGoldenFile() {
        harness.check(Bank.SMALL, Path.of("src/test/golden/rent.json"));
    }

    @Test
    void anyBankSurvivesCrashesAtAnyShardCount() {
        harness.withAccumulators("collected").checkAll(Bank.any());
    }

    @Test
    void aPlantedBugIsFoundAndShrunk() {
        UnitSummary summary = UnitHarness.of(
                        "rent",
                        RentUnit.LAYOUT,
                        Bank::stores,
                        bank -> (stores, shards) -> lateReceipts(stores, shards, bank))
                .withSeed(1)
                .runAll(Bank.any());
        System.out.println(summary);

        UnitFailure failure = summary.failures().get(0);
        assertEquals(UnitProperty.B3, failure.property());
        assertEquals("receipt/7/0", failure.differences().get(0).key().toString());
    }

    /** Writes a shard's receipts after its cursor has moved. Every clean run is still right. */
    private static RentUnit lateReceipts(Stores stores, int shards, Bank bank) {
        return new RentUnit(stores, shards, bank.epoch()) {
            @Override
            public void commitState(Shard shard) {
                stores.state().commit(writes);
            }

            @Override
            public void commitArchive(Shard shard) {
                stores.archive().commit(receipts);
            }
        };
    }
}
