package dev.chainstep.properties.update;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.rules.Distribution;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.LockstepAction;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Votes or endorses, and moves stake, so that each tally turns out as its plan has it: clearly, or by one unit. */
public final class Campaign extends LockstepAction<UpdateState> {
    private enum Need {
        NOTHING,
        SUPPORTER,
        STAKE
    }

    private final Role role;

    public Campaign(Role role) {
        this.role = role;
    }

    @Override
    public String name() {
        return switch (role) {
            case SIP -> "CampaignForSip";
            case IMPL -> "CampaignForImpl";
            case ENDORSER -> "CampaignForCandidate";
        };
    }

    @Override
    public boolean essential() {
        return true;
    }

    @Override
    public boolean enabled(UpdateState state) {
        return hasWork(Contest.of(state, role));
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        List<Contest> contests = Contest.of(state, role);
        for (Contest contest : contests) {
            Need need = need(contest, contests);
            if (need == Need.SUPPORTER) {
                Participant richest = contest.richest(who -> !contest.isSupporter(who));
                return contest.support(
                        richest == null || draw.oneIn(5) ? Picks.participant(state, role, draw) : richest);
            } else if (need == Need.STAKE) {
                return restake(contest, draw);
            }
        }
        throw new IllegalStateException(name() + " is not enabled");
    }

    static boolean hasWork(List<Contest> contests) {
        for (int i = 0; i < contests.size(); i++) {
            if (need(contests.get(i), contests) != Need.NOTHING) {
                return true;
            }
        }
        return false;
    }

    private static Need need(Contest contest, List<Contest> all) {
        Contest.Goal goal = contest.goal();
        if (goal == Contest.Goal.NEGLECT || contest.state.now() < contest.startSlot()) {
            return Need.NOTHING;
        }
        long support = contest.supportingStake();
        boolean canRecruit = contest.takesSupport() && support < contest.stake().total();
        if (support == 0 && canRecruit) {
            return Need.SUPPORTER;
        }
        long surplus = support - contest.bar() - contest.winningMargin();
        if (goal == Contest.Goal.TOKEN) {
            return Need.NOTHING;
        } else if (goal == Contest.Goal.WIN && canRecruit) {
            return surplus < 0 ? Need.SUPPORTER : Need.NOTHING;
        }
        boolean met = goal == Contest.Goal.WIN ? surplus >= 0 : surplus == (goal == Contest.Goal.BARELY_WIN ? 0 : -1);
        boolean hopeless = support == 0 && !contest.takesSupport();
        return met || hopeless || !isNext(contest, all) ? Need.NOTHING : Need.STAKE;
    }

    /** The contests of a role share its stake, so only the one that is tallied first may move it. */
    private static boolean isNext(Contest contest, List<Contest> all) {
        Contest next = all.get(0);
        for (int i = 1; i < all.size(); i++) {
            next = all.get(i).tallySlot < next.tallySlot ? all.get(i) : next;
        }
        return next == contest;
    }

    /** Changes a supporter's stake or an outsider's, whichever can put the support on its mark. */
    private Operation restake(Contest contest, Draw draw) {
        Distribution stake = contest.stake();
        long support = contest.supportingStake();
        Participant supporter = contest.richest(contest::isSupporter);
        if (supporter == null || stake.total() < 4) {
            Participant who = supporter != null ? supporter : Picks.participant(contest.state, role, draw);
            return new SetStake(
                    role, who, Math.min(stake.roomFor(who.value()), draw.between(4, 4 + UpdateConfigs.scale(draw))));
        }
        int margin = contest.winningMargin() - (contest.goal() == Contest.Goal.BARELY_LOSE ? 1 : 0);
        Participant known = contest.richest(who -> !contest.isSupporter(who));
        Participant outsider =
                known != null ? known : new Participant(stake.amounts().nextId());
        SetStake bySupporter =
                moved(stake, supporter, contest.share().supportAt(margin, stake.total() - support), support);
        SetStake byOutsider = moved(stake, outsider, contest.share().totalAt(margin, support), stake.total());
        if (bySupporter != null && (byOutsider == null || (known != null && draw.oneIn(2)))) {
            return bySupporter;
        } else if (byOutsider != null) {
            return byOutsider;
        }
        // Neither fits below 2^63.
        Participant richest = requireNonNull(contest.richest(who -> true));
        return new SetStake(role, richest, stake.stakeOf(richest.value()) / 4);
    }

    /** The change to one participant that takes a sum to its target; null if no amount would. */
    private @Nullable SetStake moved(Distribution stake, Participant who, BigInteger target, long sum) {
        BigInteger amount = target.subtract(BigInteger.valueOf(sum - stake.stakeOf(who.value())));
        boolean fits = amount.signum() >= 0 && amount.compareTo(BigInteger.valueOf(stake.roomFor(who.value()))) <= 0;
        return fits ? new SetStake(role, who, amount.longValue()) : null;
    }
}
