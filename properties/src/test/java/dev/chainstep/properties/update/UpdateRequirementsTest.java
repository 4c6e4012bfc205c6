package dev.chainstep.properties.update;

import static dev.chainstep.properties.update.Story.POOR;
import static dev.chainstep.properties.update.Story.RICH;
import static dev.chainstep.properties.update.Story.SIP;
import static dev.chainstep.properties.update.Story.tick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each requirement of one run, broken by a step that a SUT might claim. */
class UpdateRequirementsTest {
    private static final Endorse ENDORSE = new Endorse(RICH, new Version(2));

    private static Story story() throws Exception {
        return new Story();
    }

    private static Story candidate() throws Exception {
        return story().candidateOfVersion(2);
    }

    @Test
    void u1AStatusChangesOnlyAlongAllowedEdgesAndWithItsCause() throws Exception {
        assertThat(candidate().accepts(tick(1), "impl/1=applied")).contains("U1");
        assertThat(story().accepts(tick(1), "sip/4=revealed")).contains("U1");
        assertThat(story().accepts(new SubmitSip(SIP, RICH))).containsExactly("U1");
        assertThat(story().sipRevealed().accepts(tick(2), "sip/1=pending")).contains("U1");
        assertThat(story().accepts(tick(2), "slot=1")).containsExactly("U1");
    }

    @Test
    void u2AStatusSettlesNeitherEarlyNorLate() throws Exception {
        assertThat(story().sipRevealed().accepts(tick(1), "sip/1=stably-revealed"))
                .containsExactly("U2");
        assertThat(story().sipRevealed().accepts(tick(2))).containsExactly("U2");
        assertThat(story().sipRevealed().until(4).accepts(tick(7), "sip/1=stably-expired"))
                .containsExactly("U2");
    }

    @Test
    void u3ANewSignedCommitIsAccepted() throws Exception {
        assertThat(story().refuses(new SubmitSip(SIP, new Participant(9)))).containsExactly("U3");
    }

    @Test
    void u4AFirstRevelationFromAStableCommitIsAccepted() throws Exception {
        assertThat(story().then(new SubmitSip(SIP, RICH), tick(2))
                        .refuses(new RevealSip(SIP, RICH, VotingPeriod.of(1))))
                .containsExactly("U4");
    }

    @Test
    void u5TimelyVotesAndEndorsementsAreAccepted() throws Exception {
        assertThat(story().sipRevealed().until(7).refuses(new VoteSip(SIP, POOR, Vote.FOR)))
                .containsExactly("U5");
        assertThat(candidate().refuses(ENDORSE)).containsExactly("U5");
    }

    @Test
    void u6AMajorityGetsItsVerdict() throws Exception {
        Story story = story().sipRevealed()
                .until(4)
                .then(new VoteSip(SIP, RICH, Vote.FOR), new VoteSip(SIP, RICH, Vote.AGAINST));
        assertThat(story.accepts(tick(3), "sip/1=approved")).containsExactly("U6");
    }

    @Test
    void u7NothingElseGetsAVerdictBeforeTheLastPeriod() throws Exception {
        Story minority = story().sipRevealed().until(4).then(new VoteSip(SIP, POOR, Vote.FOR));
        assertThat(minority.accepts(tick(3), "sip/1=approved")).containsExactly("U7");
        assertThat(story().sipRevealed().until(6).accepts(tick(1), "sip/1=expired"))
                .containsExactly("U7");
    }

    @Test
    void u8AnImplementationNeedsBothApprovals() throws Exception {
        ImplId impl = new ImplId(1);
        RevealImpl reveal = new RevealImpl(impl, RICH, SIP, VotingPeriod.of(1), new Kind.Application());
        assertThat(story().then(new SubmitImpl(impl, RICH), tick(2)).accepts(reveal, "impl/1=revealed"))
                .containsExactly("U8");
        Story unvoted = story().sipApproved().then(new SubmitImpl(impl, RICH), tick(2), reveal, tick(4));
        assertThat(unvoted.accepts(tick(1), "impl/1=applied")).contains("U8");
    }

    @Test
    void u9SchedulingFollowsTheStakeEndorsedBeforeTheCutoff() throws Exception {
        assertThat(candidate().until(36).then(ENDORSE).accepts(tick(2), "impl/1=scheduled", "safetyLagEnd="))
                .containsExactly("U9");
        assertThat(candidate().until(35).then(ENDORSE).accepts(tick(3))).containsExactly("U9");
    }

    @Test
    void u10RevelationsNeedAStableCommitAndActionsASignature() throws Exception {
        assertThat(story().accepts(new RevealSip(SIP, RICH, VotingPeriod.of(1)), "sip/1=revealed"))
                .containsExactly("U10");
        assertThat(story().accepts(new SubmitSip(SIP, RICH, false), "sipCommit/1/1=submitted"))
                .containsExactly("U10");
        assertThat(story().sipRevealed().until(4).accepts(new VoteSip(SIP, RICH, Vote.FOR, false)))
                .containsExactly("U10");
    }

    @Test
    void u11TheFinalTallyAsksForFiftyOnePercentAndEndsTheCandidacy() throws Exception {
        Story narrow =
                candidate().then(new SetStake(Role.ENDORSER, RICH, 46), ENDORSE).until(77);
        assertThat(narrow.accepts(tick(1), "impl/1=activation-expired", "safetyLagEnd="))
                .containsExactly("U11");
        assertThat(candidate().until(77).accepts(tick(1))).containsExactly("U11");
        assertThat(candidate().until(37).accepts(tick(1), "impl/1=activation-expired", "safetyLagEnd="))
                .containsExactly("U11");
        assertThat(candidate().accepts(tick(1), "safetyLagEnd=120")).containsExactly("U11");
    }

    @Test
    void u12AScheduledProtocolActivatesAtTheEpochStartAndNoSooner() throws Exception {
        assertThat(candidate().then(ENDORSE).until(38).accepts(tick(1), "impl/1=activated", "protocol=1", "version=2"))
                .containsExactly("U12");
        assertThat(candidate().then(ENDORSE).until(39).accepts(tick(1))).containsExactly("U12");
        assertThat(story().accepts(tick(40), "version=1")).containsExactly("U12");
    }

    @Test
    void u13AnActivationRaisesTheVersion() throws Exception {
        assertThat(candidate().then(ENDORSE).until(39).accepts(tick(1), "impl/1=activated", "protocol=1"))
                .contains("U13");
    }

    @Test
    void u14TheLowestVersionGoesFirst() throws Exception {
        assertThat(candidate().aboutToApprove(2, Kind.Protocol.of(1, 0, 0)).accepts(tick(1), "impl/2=queued"))
                .contains("U14");
        assertThat(candidate().aboutToApprove(2, Kind.Protocol.of(3, 0, 0)).accepts(tick(1), "impl/2=being-endorsed"))
                .contains("U14");
    }

    @Test
    void u15OnlyALowerVersionDisplacesTheCandidate() throws Exception {
        assertThat(candidate().accepts(tick(1), "impl/1=queued", "safetyLagEnd="))
                .contains("U15");
    }

    @Test
    void u16AVerdictFallsOnATally() throws Exception {
        assertThat(story().sipRevealed().until(5).accepts(tick(1), "sip/1=expired"))
                .containsExactly("U16");
    }

    @Test
    void u17TheCandidateSupersedesTheCurrentProtocol() throws Exception {
        Story story = story().sipApproved().aboutToApprove(1, Kind.Protocol.of(1, 7, 0));
        assertThat(story.accepts(tick(1), "impl/1=being-endorsed", "safetyLagEnd=80"))
                .containsExactly("U17");
    }

    @Test
    void u18TheQueueHoldsNothingStrandedAndDoesNotStall() throws Exception {
        assertThat(story().sipApproved()
                        .aboutToApprove(1, Kind.Protocol.of(1, 7, 0))
                        .accepts(tick(1), "impl/1=queued"))
                .containsExactly("U18");
        assertThat(story().sipApproved()
                        .aboutToApprove(1, Kind.Protocol.of(1, 0, 0))
                        .accepts(tick(1), "impl/1=queued"))
                .containsExactly("U18");
    }

    @Test
    void u19VersionsAreDistinctAndCancellationsHaveACause() throws Exception {
        assertThat(candidate().aboutToApprove(2, Kind.Protocol.of(2, 0, 0)).accepts(tick(1), "impl/2=queued"))
                .contains("U19");
        assertThat(candidate().accepts(tick(1), "impl/1=canceled", "safetyLagEnd="))
                .containsExactly("U19");
    }

    @Test
    void u20UselessPayloadIsRefusedAndChangesNothing() throws Exception {
        assertThat(story().sipRevealed().until(5).accepts(new VoteSip(SIP, RICH, Vote.FOR)))
                .containsExactly("U20");
        assertThat(story().accepts(ENDORSE)).containsExactly("U20");
        assertThat(story().refuses(new SubmitSip(SIP, RICH, false), "sipCommit/1/1=submitted"))
                .contains("U20");
    }

    @Test
    void u21AProposalCannotStayUndecided() throws Exception {
        assertThat(story().sipRevealed().until(9).accepts(tick(1))).contains("U21");
    }

    @Test
    void u22NoKeyDisappearsAndActionsKeepToTheirOwn() throws Exception {
        assertThat(story().sipApproved().accepts(tick(1), "sipCommit/1/1=")).contains("U22");
        assertThat(candidate().accepts(ENDORSE, "safetyLagEnd=120")).containsExactly("U22");
    }

    @Test
    void aLongTickThatHidesALostCandidacyRaisesNoAlarm() throws Exception {
        ImplId lower = new ImplId(2);
        ImplId cancellation = new ImplId(3);
        Story story = candidate()
                .then(ENDORSE, new SubmitImpl(lower, RICH), new SubmitImpl(cancellation, RICH), tick(2))
                .then(new RevealImpl(lower, RICH, SIP, VotingPeriod.of(1), Kind.Protocol.of(1, 0, 0)))
                .then(new RevealImpl(
                        cancellation, RICH, SIP, VotingPeriod.of(2), new Kind.Cancellation(List.of(lower))))
                .then(tick(2), new VoteImpl(lower, RICH, Vote.FOR), new VoteImpl(cancellation, RICH, Vote.FOR))
                .until(30)
                .until(40);
        assertThat(story.branch().tip().after("impl/1")).isEqualTo(Status.BEING_ENDORSED.value());
    }
}
