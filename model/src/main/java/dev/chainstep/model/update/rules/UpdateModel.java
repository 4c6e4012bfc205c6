package dev.chainstep.model.update.rules;

import dev.chainstep.model.Answer;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteImpl;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import java.util.List;
import java.util.OptionalLong;

/** Decentralized software updates: ideas and their implementations are voted on, and protocols then activated. */
public final class UpdateModel implements Model<UpdateConfig, UpdateState> {
    public static final String NAME = "update";

    private static final View<UpdateState> VIEW = View.all(
            View.part(UpdateState::clock, View.key(UpdateKeys.SLOT.pattern(), clock -> Value.of(clock.now()))),
            View.part(UpdateState::sips, proposals(UpdateKeys.SIP_COMMIT, UpdateKeys.SIP)),
            View.part(UpdateState::impls, proposals(UpdateKeys.IMPL_COMMIT, UpdateKeys.IMPL)),
            View.part(UpdateState::activation, activation()));

    private static View<Proposals> proposals(KeyPattern commit, KeyPattern proposal) {
        return View.all(
                View.each(Proposals::commits, View.each(authors -> authors, View.key(commit, Status::value))),
                View.each(Proposals::statuses, View.key(proposal, Status::value)));
    }

    private static View<Activation> activation() {
        return View.all(
                View.part(
                        Activation::current,
                        View.all(
                                View.key(UpdateKeys.PROTOCOL.pattern(), Protocol::id),
                                View.key(UpdateKeys.VERSION.pattern(), Protocol::version))),
                View.part(
                        Activation::candidate, View.key(UpdateKeys.SAFETY_LAG_END.pattern(), Candidate::safetyLagEnd)));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Class<UpdateConfig> configType() {
        return UpdateConfig.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(UpdateOperation.class);
    }

    @Override
    public UpdateState initial(UpdateConfig config) {
        return UpdateState.genesis(config);
    }

    @Override
    public Answer<UpdateState> apply(UpdateState state, Operation operation) {
        if (operation instanceof Tick tick) {
            return SlotRules.tick(state, tick.slots());
        } else if (operation instanceof SetStake change) {
            return setStake(state, change);
        } else if (operation instanceof Endorse endorse) {
            return ActivationRules.endorse(state, endorse);
        } else if (operation instanceof VoteSip vote) {
            return ProposalRules.vote(state, vote);
        } else if (operation instanceof VoteImpl vote) {
            return ProposalRules.vote(state, vote);
        } else if (operation instanceof SubmitSip submit) {
            return ProposalRules.submit(state, submit);
        } else if (operation instanceof SubmitImpl submit) {
            return ProposalRules.submit(state, submit);
        } else if (operation instanceof RevealSip reveal) {
            return ProposalRules.reveal(state, reveal);
        } else if (operation instanceof RevealImpl reveal) {
            return ProposalRules.reveal(state, reveal);
        }
        return Answer.malformed("the update system has no rule for " + Operation.nameOf(operation.getClass()));
    }

    private static Answer<UpdateState> setStake(UpdateState state, SetStake change) {
        Distribution stake = state.stakes().of(change.role());
        long who = change.who().value();
        if (change.stake() > stake.roomFor(who)) {
            return Answer.malformed("the total " + Value.from(change.role()) + " stake must stay below 2^63");
        }
        Distribution changed = stake.with(who, change.stake(), state.config().adversarialStakeRatio());
        return Answer.ok(state.with(state.stakes().with(change.role(), changed)));
    }

    @Override
    public View<UpdateState> view() {
        return VIEW;
    }

    @Override
    public List<Outcome> reasons() {
        return Rejections.ALL;
    }

    @Override
    public long startTime(UpdateConfig config) {
        return config.startSlot();
    }

    @Override
    public OptionalLong stabilityWindow(UpdateConfig config) {
        return OptionalLong.of(config.stabilityWindow());
    }
}
