package dev.chainstep.properties.update;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.update.GenesisStake;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.properties.update.requirements.UpdateRequirements;
import dev.chainstep.simulator.update.UpdateNodes;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** A short trace of the built-in node, watched by every requirement, whose last step can be made up. */
final class Story {
    static final Participant RICH = new Participant(1);
    static final Participant POOR = new Participant(2);
    static final SipId SIP = new SipId(1);

    private final Sut<UpdateConfig> node = new UpdateNodes().create(Set.of());
    private final Checker checker = new Checker(UpdateRequirements.ofOneRun(), List.of(), Support.EVERYTHING);
    private final Branch.Writer writer;

    /** A window of 2, epochs of 40, two periods, and stakes of 56 and 44 with a threshold of 55. */
    Story() throws Exception {
        UpdateConfig config = new UpdateConfig(2, 40, 0, 2, BigFraction.of(1, 10), GenesisStake.inEveryRole(56, 44));
        node.start(config);
        writer = new Branch.Writer(config, Support.EVERYTHING, 0, node.observe());
        assertThat(checker.start(writer.branch().genesis(), false)).isEmpty();
    }

    static Tick tick(long slots) {
        return new Tick(slots);
    }

    Branch branch() {
        return writer.branch();
    }

    /** Steps that the node performs faithfully, and that break nothing. */
    @CanIgnoreReturnValue
    Story then(Operation... operations) throws Exception {
        for (Operation operation : operations) {
            assertThat(judge(operation, node.perform(operation))).isEmpty();
        }
        return this;
    }

    @CanIgnoreReturnValue
    Story until(long slot) throws Exception {
        return then(tick(slot - branch().tip().timeAfter()));
    }

    /** Ends at slot 2. The period is open in slot 4 and tallied at slot 7; the second is tallied at slot 10. */
    Story sipRevealed() throws Exception {
        return then(new SubmitSip(SIP, RICH), tick(2), new RevealSip(SIP, RICH, VotingPeriod.of(1)));
    }

    /** Ends at slot 7. */
    Story sipApproved() throws Exception {
        return sipRevealed().then(tick(2), new VoteSip(SIP, RICH, Vote.FOR), tick(3));
    }

    /** Takes 6 slots, and stops one before the tally that approves the implementation. */
    Story aboutToApprove(long id, Kind kind) throws Exception {
        ImplId impl = new ImplId(id);
        return then(new SubmitImpl(impl, RICH), tick(2), new RevealImpl(impl, RICH, SIP, VotingPeriod.of(1), kind))
                .then(tick(2), new VoteImpl(impl, RICH, Vote.FOR), tick(2));
    }

    /** Ends at slot 14 with impl/1 as the candidate. Its tallies are at slots 38 and 78. */
    Story candidateOfVersion(long version) throws Exception {
        return sipApproved().aboutToApprove(1, Kind.Protocol.of(version, 0, 0)).then(tick(1));
    }

    /** A made-up step that is accepted, with changes such as {@code "sip/1=approved"}; a tick also moves the slot. */
    List<String> accepts(Operation operation, String... changes) {
        return claims(operation, Outcome.OK, changes);
    }

    List<String> refuses(Operation operation, String... changes) {
        return claims(operation, Outcome.REJECTED, changes);
    }

    private List<String> claims(Operation operation, Outcome outcome, String... changes) {
        Observation claimed = new Observation();
        if (operation instanceof Tick tick) {
            claimed.put("slot", branch().tip().timeAfter() + tick.slots());
        }
        for (String change : changes) {
            List<String> sides = Splitter.on('=').splitToList(change);
            claimed.put(sides.get(0), sides.get(1).isEmpty() ? null : sides.get(1));
        }
        return judge(operation, Reply.of(outcome).withChanges(claimed));
    }

    private List<String> judge(Operation operation, Reply reply) {
        List<Breach> breaches = checker.step(writer.append(operation, reply));
        assertThat(checker.crash()).isNull();
        return breaches.stream().map(Breach::property).toList();
    }
}
