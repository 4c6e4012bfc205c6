package dev.chainstep.properties.update;

import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Version;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.Clock;
import dev.chainstep.model.update.rules.Distribution;
import dev.chainstep.model.update.rules.Protocol;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.invariant.Step;
import java.util.List;
import java.util.stream.LongStream;

/** The moves of one cooperator who outweighs everyone else, for scenarios that must get their way after any trace. */
public final class CalmPhase {
    private final Flow<UpdateState> flow;
    private final Participant cooperator;
    private final long window;

    private CalmPhase(Flow<UpdateState> flow) {
        this.flow = flow;
        window = flow.state().clock().window();
        // Someone new, who has no vote in any ballot.
        long unused = 0;
        for (Step step : flow.observed().branch().steps()) {
            if (step.operation() instanceof CastVote vote) {
                unused = Math.max(unused, vote.voter().value() + 1);
            } else if (step.operation() instanceof Endorse endorse) {
                unused = Math.max(unused, endorse.endorser().value() + 1);
            }
        }
        cooperator = new Participant(unused);
    }

    /**
     * Gives the cooperator stake above every threshold, so that nothing else can pass a tally from now on, and lets a
     * protocol that is already scheduled activate. That takes at most a stability window.
     */
    public static CalmPhase begin(Flow<UpdateState> flow) {
        CalmPhase calm = new CalmPhase(flow);
        for (Role role : Role.values()) {
            calm.outweighEveryone(role);
        }
        if (flow.state().activation().scheduled() != null) {
            calm.awaitEpoch();
        }
        return calm;
    }

    /** Takes three stability windows and a slot. */
    public SipId approveNewSip() {
        SipId sip = new SipId(Picks.newId(flow.state(), Role.SIP));
        accepted(new SubmitSip(sip, cooperator));
        accepted(new Tick(window));
        accepted(new RevealSip(sip, cooperator, VotingPeriod.of(1)));
        accepted(new Tick(window));
        accepted(new VoteSip(sip, cooperator, Vote.FOR));
        accepted(new Tick(1 + window));
        return sip;
    }

    /** Approves implementations of these kinds in one slot, after three stability windows and a slot. */
    public List<ImplId> approve(SipId sip, List<? extends Kind> kinds) {
        long first = Picks.newId(flow.state(), Role.IMPL);
        List<ImplId> impls = LongStream.range(first, first + kinds.size())
                .mapToObj(ImplId::new)
                .toList();
        impls.forEach(impl -> accepted(new SubmitImpl(impl, cooperator)));
        accepted(new Tick(window));
        for (int i = 0; i < kinds.size(); i++) {
            accepted(new RevealImpl(impls.get(i), cooperator, sip, VotingPeriod.of(1), kinds.get(i)));
        }
        accepted(new Tick(window));
        impls.forEach(impl -> accepted(new VoteImpl(impl, cooperator, Vote.FOR)));
        accepted(new Tick(1 + window));
        return impls;
    }

    /** A protocol that supersedes the current one, and is so many versions above it. */
    public Kind.Protocol successor(long versions) {
        Protocol current = flow.state().activation().current();
        return Kind.Protocol.of(current.version() + versions, current.id(), current.version());
    }

    /** Endorses a version, and waits for the first epoch that it can start: at most an epoch and two windows. */
    public void endorseAndAwaitEpoch(Version version) {
        accepted(new Endorse(cooperator, version));
        Clock clock = flow.state().clock();
        tickTo(clock.nextEpoch()
                + (clock.now() < clock.cutoff() ? 0 : clock.config().slotsPerEpoch()));
    }

    /** Fails the scenario unless the SUT shows this protocol as the current one. */
    public void expectCurrent(ImplId impl) {
        Value shown = flow.observed().after(UpdateKeys.PROTOCOL);
        flow.expect(
                Value.of(impl.value()).equals(shown),
                () -> "At slot " + flow.time() + " the protocol should be " + impl.value() + ", and is " + shown + ".");
    }

    /** Waits until an {@link #approve} that begins then ends so many slots before the start of an epoch. */
    void timeNextApproval(long slotsBeforeEpoch) {
        Clock clock = flow.state().clock();
        long begin = clock.nextEpoch() - slotsBeforeEpoch - (3 * window + 1);
        accepted(new Tick(Math.floorMod(begin - clock.now(), clock.config().slotsPerEpoch())));
    }

    void awaitEpoch() {
        tickTo(flow.state().clock().nextEpoch());
    }

    private void outweighEveryone(Role role) {
        Distribution stake = flow.state().stakes().of(role);
        if (stake.total() > Long.MAX_VALUE / 8) {
            stake.amounts()
                    .forEachEntry((who, amount) -> accepted(new SetStake(role, new Participant(who), amount / 8)));
        }
        // A threshold is below three quarters of the total, rounded up.
        accepted(new SetStake(
                role, cooperator, 4 * flow.state().stakes().of(role).total() + 10));
    }

    private void tickTo(long slot) {
        accepted(new Tick(slot - flow.time()));
    }

    private void accepted(Operation operation) {
        Outcome outcome = flow.perform(operation);
        flow.assume(!outcome.equals(Outcome.REJECTED));
        flow.expect(
                outcome.isOk(),
                () -> "The cooperator's " + Operation.nameOf(operation.getClass()) + " was refused (" + outcome + ").");
    }
}
