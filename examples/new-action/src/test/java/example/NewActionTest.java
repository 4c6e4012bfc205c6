package example;

import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.update.UpdateSystem;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NewActionTest {
    static final Suite<UpdateConfig, UpdateState> SUITE = UpdateSystem.SUITE
            .withAction(new VoteAsStranger())
            .withAction(2, new AskAboutSip())
            .withSut(OurNode::new);

    @Test
    void ourNodeFollowsTheModel() {
        SUITE.check();
    }

    @Test
    void aShorterRunWithOtherWeights() {
        SUITE.withWeight("VoteOnAnything", 50)
                .withoutAction("TickFar")
                .set("maxVotingPeriods", "2")
                .check(RunOptions.defaults().withSeed(7).withTraces(100));
    }

    @Test
    void oldFailuresStayFixed() {
        SUITE.replay(Path.of("src/test/traces"));
    }

    @Test
    void aKnownDefectIsSteeredClearOf() {
        SUITE.withKnown(
                        "wide-voter-id",
                        (state, operation) -> operation instanceof VoteSip vote
                                && vote.voter().value() >= 1L << 32)
                .check(RunOptions.defaults().withTraces(100));
    }
}
