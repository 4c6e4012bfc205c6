package dev.chainstep.properties.update;

import static dev.chainstep.properties.update.Story.POOR;
import static dev.chainstep.properties.update.Story.RICH;
import static dev.chainstep.properties.update.Story.SIP;
import static dev.chainstep.properties.update.Story.tick;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Key;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.Vote;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.update.requirements.UpdateNarrator;
import dev.chainstep.properties.update.requirements.UpdateProgress;
import java.util.List;
import org.junit.jupiter.api.Test;

class UpdateNarratorTest {
    private final UpdateNarrator narrator = new UpdateNarrator();

    private List<String> explainLatest(Story story, String key) {
        return narrator.explain(requireNonNull(story.branch().tip().latestTransition(Key.of(key))));
    }

    @Test
    void aVerdictIsExplainedByEachTallyBeforeIt() throws Exception {
        Story story = new Story().sipRevealed().until(4).then(new VoteSip(SIP, POOR, Vote.AGAINST), tick(3));
        story.then(new VoteSip(SIP, RICH, Vote.FOR), tick(3));
        assertThat(explainLatest(story, "sip/1"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("slot 7", "0 for, 44 against", "55 of 100"),
                        second -> assertThat(second).contains("slot 10", "56 for, 0 against"));
    }

    @Test
    void aSchedulingIsExplainedByTheCutoffAndTheStake() throws Exception {
        Story story = new Story()
                .candidateOfVersion(1)
                .then(new Endorse(RICH, new Version(1)))
                .until(38);
        assertThat(explainLatest(story, "impl/1"))
                .singleElement()
                .asString()
                .contains("The cutoff was slot 36", "56 of the 55 needed");
    }

    @Test
    void aTimelineMarksPeriodsWindowsCutoffsAndEpochs() throws Exception {
        List<Narrator.Mark> marks =
                narrator.marks(new Story().sipApproved().until(41).branch());
        assertThat(marks)
                .map(mark -> mark.kind() + " " + mark.from() + "-" + mark.to())
                .containsExactlyInAnyOrder(
                        "epoch 0-0",
                        "cutoff 36-36",
                        "epoch 40-40",
                        "stability window 2-4",
                        "voting period 4-5",
                        "stability window 5-7");
    }

    @Test
    void oneUpdateIsFollowedFromItsSipsCommitToItsActivation() throws Exception {
        Story story = new Story()
                .candidateOfVersion(1)
                .then(new Endorse(RICH, new Version(1)))
                .until(38)
                .until(40);
        assertThat(UpdateProgress.of(SIP, new ImplId(1)).fragments(story.branch()))
                .map(fragment -> fragment.value() == null
                        ? "none"
                        : fragment.value().phase() + " "
                                + fragment.value().status().value())
                .containsExactly(
                        "none",
                        "SIP_COMMIT submitted",
                        "SIP_COMMIT stably-submitted",
                        "SIP revealed",
                        "SIP stably-revealed",
                        "SIP approved",
                        "IMPL_COMMIT submitted",
                        "IMPL_COMMIT stably-submitted",
                        "IMPL revealed",
                        "IMPL stably-revealed",
                        "IMPL being-endorsed",
                        "IMPL scheduled",
                        "IMPL activated");
    }
}
