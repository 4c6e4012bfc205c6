package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.chainstep.properties.unit.UnitFailure;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.properties.unit.UnitProperty;
import dev.chainstep.properties.unit.UnitSummary;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PythonRentUnitTest {
    @Test
    void aSmallBankGivesTheSameGoldenFile() {
        UnitHarness.exec("rent", RentUnit.LAYOUT, "python3 rent.py")
                .crashingAt(1, 4)
                .check(Bank.SMALL, Path.of("src/test/golden/rent.json"));
    }

    @Test
    void aPlantedBugIsFoundAndShrunk() {
        UnitSummary summary = UnitHarness.exec("rent", RentUnit.LAYOUT, "python3 rent.py --forget-collected")
                .run(Bank.SMALL);
        System.out.println(summary);

        UnitFailure failure = summary.failures().get(0);
        assertEquals(UnitProperty.B3, failure.property());
        assertEquals(1, failure.fixture().field("balances").asObject().size());
    }
}
