package dev.chainstep.properties.quorum;

import static dev.chainstep.properties.quorum.Scripts.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.quorum.requirements.QuorumRequirements;
import dev.chainstep.properties.report.SystemResult;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The model, the invariants and the node against what the real contracts did. */
class QuorumRecordingsTest {
    private static final Path RECORDINGS = Path.of("src/test/resources/quorum");

    @Test
    void theModelAndTheInvariantsAgreeWithTheContracts() {
        SystemResult result = QuorumSuite.create().judge(FileJob.CHECK, RECORDINGS, seeded(1));

        assertThat(result.findings()).isEmpty();
        assertThat(result.coverage().traces()).isEqualTo(162);
        assertThat(QuorumRequirements.all()).allMatch(requirement -> result.exercised(requirement.id()) > 0);
    }

    @Test
    void theNodeAgreesWithTheModelOnTheirActions() {
        assertThat(QuorumSuite.create().replay(RECORDINGS).coverage().steps()).isEqualTo(13_462);
    }
}
