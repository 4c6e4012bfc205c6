package dev.chainstep.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.properties.boundary.BoundarySuite;
import dev.chainstep.properties.quorum.QuorumSuite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.update.UpdateSystem;
import dev.chainstep.simulator.BuiltinNode.SeededFault;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuiltinFollowersTest {
    private static final RunOptions OPTIONS =
            RunOptions.defaults().withSeed(2).withExplore(0).withoutSaving();

    @Test
    void theBuiltinNodesPassAsFollowers() {
        for (Suite<?, ?> suite : List.of(UpdateSystem.SUITE, QuorumSuite.create(), BoundarySuite.create())) {
            SystemResult result = suite.withBlocks().run(OPTIONS.withTraces(20));
            assertThat(result.passed()).as(result.toString()).isTrue();
            assertThat(result.reached("reorg")).isPositive();
        }
    }

    @Test
    void everyFaultOfARollbackIsFoundInFourBlocksAndRolls() {
        assertThat(UpdateSystem.SUITE.faults().stream()
                        .map(SeededFault::name)
                        .filter(name -> name.startsWith("rollback")))
                .hasSize(3)
                .allSatisfy(fault -> assertThat(UpdateSystem.SUITE
                                .withFaults(fault)
                                .withBlocks()
                                .run(OPTIONS)
                                .findings())
                        .singleElement()
                        .satisfies(finding -> assertThat(finding.length()).isLessThanOrEqualTo(4)));
    }
}
