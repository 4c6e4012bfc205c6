package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.boundary.BoundarySuite;
import dev.chainstep.properties.boundary.LedgerConfigs;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewardsLibraryTest {
    /** The library has no shards, so it cannot refuse a bad count of them. */
    private final Suite<BoundaryConfig, Ledger> suite =
            BoundarySuite.create().withoutAction("MiscountShards").withSut(RewardsLibrary::new);

    private final RunOptions options =
            RunOptions.defaults().withSeed(1).withTraces(20_000).withOut(Path.of("target/chainstep-out"));

    /** Shows that the adapter is sound: where no exact result is a whole number, the library is right. */
    @Test
    void theLibraryAgreesOnAnOrdinaryLedger() {
        SystemResult result = suite.withConfig(LedgerConfigs.ofSize(1000, 1)).check(options.withTraces(10));

        assertTrue(result.reached("member-rewarded") > 0);
    }

    @Test
    void theDefaultSearchFindsAWrongRounding() {
        findAndShrink(suite);
    }

    /** With d at 0, mainnet's expected block count is whole. That leaves only the divisions to 20 or 32 digits. */
    @Test
    void aWrongRoundingIsFoundWithMainnetConstantsToo() {
        findAndShrink(suite.set("maxSupply", "45000000000000000")
                .set("slotsPerEpoch", "432000")
                .set("activeSlotCoeff", "0.05")
                .set("params.d", "0"));
    }

    private void findAndShrink(Suite<BoundaryConfig, Ledger> search) {
        List<Finding> findings = search.run(options).findings();

        assertEquals(1, findings.size());
        Finding found = findings.get(0);
        System.out.println(found.text());
        BoundaryConfig shrunk = (BoundaryConfig) found.evidence().branch().config();
        assertEquals("B8", found.property());
        assertTrue(
                found.failure().differences().get(0).subject().matches("incentives|pending/.*"), "an amount differs");
        assertEquals(1, found.length());
        assertTrue(shrunk.accounts().size() <= 3 && shrunk.pools().size() <= 2, "the ledger is small");
    }
}
