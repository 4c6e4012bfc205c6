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
import org.jspecify.annotations.Nullable;

/** Votes or endorses, and moves stake, so that each tally turns out as its plan has it: clearly, or by one unit. */
public final class Campaign extends LockstepAction<UpdateState> {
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
        return Contests.of(state, role).neediest != null;
    }

    @Override
    public Operation generate(UpdateState state, Draw draw) {
        Contests contests = Contests.of(state, role);
        Contest contest = requireNonNull(contests.neediest, "no contest needs work");
        if (contests.need == Contests.Need.STAKE) {
            return restake(contest, draw);
        }
        Participant richest = contest.richest(who -> !contest.isSupporter(who));
        // The richest wins soonest. Where the plan is to fall short, others take turns from one tally to the next.
        int odds = contest.goal() == Contest.Goal.WIN || contest.goal() == Contest.Goal.BARELY_WIN ? 5 : 1;
        return contest.support(richest == null || draw.oneIn(odds) ? Picks.participant(state, role, draw) : richest);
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
        // Most plans want a bar that needs no rounding, which is where a wrong rounding shows.
        BigInteger lacking =
                BigInteger.valueOf(margin - support).mod(contest.share().parts());
        SetStake exact = lacking.signum() == 0
                ? byOutsider
                : moved(stake, supporter, lacking.add(BigInteger.valueOf(support)), support);
        if (exact != null && contest.choice(3) < 12) {
            return exact;
        } else if (bySupporter != null && (byOutsider == null || (known != null && draw.oneIn(2)))) {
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
