package dev.chainstep.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.properties.boundary.BoundarySuite;
import dev.chainstep.properties.quorum.QuorumSuite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.update.UpdateSystem;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CleanNodesTest {
    @ParameterizedTest
    @EnumSource
    void eachBuiltinNodePassesTheGuidedSearchAndItsModelIsProbed(RunOptions.Actions actions) {
        RunOptions options = RunOptions.defaults()
                .withSeed(1)
                .withTraces(16)
                .withActions(actions)
                .withExplore(5)
                .withoutSaving();
        for (Suite<?, ?> suite :
                List.<Suite<?, ?>>of(UpdateSystem.SUITE, QuorumSuite.create(), BoundarySuite.create())) {
            SystemResult result = suite.run(options);
            assertThat(result.passed()).as("%s", result).isTrue();
            assertThat(result.insight().sources()).hasSizeGreaterThan(3);
        }
    }
}
