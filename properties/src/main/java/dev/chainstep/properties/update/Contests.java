package dev.chainstep.properties.update;

import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.rules.Clock;
import dev.chainstep.model.update.rules.UpdateState;
import org.jspecify.annotations.Nullable;

/** The contests of one role in one state, and the first that needs work. Several Actions ask for them at each step. */
final class Contests {
    enum Need {
        NOTHING,
        SUPPORTER,
        STAKE
    }

    /** For each role, those that this thread asked for last. */
    private static final ThreadLocal<@Nullable Contests[]> LATEST =
            ThreadLocal.withInitial(() -> new Contests[Role.values().length]);

    final @Nullable Contest neediest;
    final Need need;

    /** The first slot after now from which a plan acts, or {@link Clock#NEVER}. */
    final long nextStart;

    private final UpdateState state;

    private Contests(UpdateState state, Role role) {
        this.state = state;
        Contest[] all = Contest.of(state, role);
        Contest first = null;
        Need firstNeed = Need.NOTHING;
        long soonest = Clock.NEVER;
        for (Contest contest : all) {
            long start = contest.startSlot();
            if (start > state.now()) {
                soonest = Math.min(soonest, start);
            } else if (firstNeed == Need.NOTHING) {
                first = contest;
                firstNeed = need(contest, all);
            }
        }
        neediest = firstNeed == Need.NOTHING ? null : first;
        need = firstNeed;
        nextStart = soonest;
    }

    static Contests of(UpdateState state, Role role) {
        @Nullable Contests[] latest = LATEST.get();
        Contests known = latest[role.ordinal()];
        if (known == null || !known.holdIn(state, role)) {
            known = new Contests(state, role);
            latest[role.ordinal()] = known;
        }
        return known;
    }

    private boolean holdIn(UpdateState other, Role role) {
        return state.clock() == other.clock()
                && state.stakes() == other.stakes()
                && (role == Role.ENDORSER
                        ? state.activation() == other.activation()
                        : state.proposals(role).polls() == other.proposals(role).polls());
    }

    private static Need need(Contest contest, Contest[] all) {
        Contest.Goal goal = contest.goal();
        if (goal == Contest.Goal.NEGLECT) {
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
    private static boolean isNext(Contest contest, Contest[] all) {
        Contest next = all[0];
        for (int i = 1; i < all.length; i++) {
            next = all[i].tallySlot < next.tallySlot ? all[i] : next;
        }
        return next == contest;
    }
}
