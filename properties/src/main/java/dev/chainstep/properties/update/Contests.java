package dev.chainstep.properties.update;

import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.rules.Clock;
import dev.chainstep.model.update.rules.UpdateState;
import org.jspecify.annotations.Nullable;

/** The contests of one role in one state, and the first that needs work. Several Actions ask for them at each step. */
@SuppressWarnings("ReferenceEquality") // What is the same object is known to be equal, at no cost.
final class Contests {
    enum Need {
        NOTHING,
        SUPPORTER,
        STAKE
    }

    /** For each role, those that this thread asked for last. */
    private static final ThreadLocal<@Nullable Contests[]> LATEST =
            ThreadLocal.withInitial(() -> new Contests[Role.values().length]);

    final Contest[] all;
    final @Nullable Contest neediest;
    final Need need;

    /** The first slot after now from which a plan acts, or {@link Clock#NEVER}. */
    final long nextStart;

    private final UpdateState state;

    private final Object subject;
    private final long salt;

    private Contests(UpdateState state, Role role, long salt) {
        this.state = state;
        this.salt = salt;
        subject = subjectOf(state, role);
        all = Contest.of(state, role, salt);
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
        return known != null && known.holdIn(state, role) ? known : workOut(state, role, latest);
    }

    private static Contests workOut(UpdateState state, Role role, @Nullable Contests[] latest) {
        Contests earlier = latest[role.ordinal()];
        Contests now = new Contests(
                state,
                role,
                earlier != null && earlier.state.config() == state.config()
                        ? earlier.salt
                        : salt(state.config(), role));
        latest[role.ordinal()] = now;
        return now;
    }

    private boolean holdIn(UpdateState other, Role role) {
        return state == other
                || (state.clock() == other.clock()
                        && state.stakes() == other.stakes()
                        && subject == subjectOf(other, role));
    }

    private static Object subjectOf(UpdateState state, Role role) {
        return role == Role.ENDORSER
                ? state.activation()
                : state.proposals(role).polls();
    }

    private static long salt(UpdateConfig config, Role role) {
        return config.stake().of(role).getOrElse(1, 0L) * 31 + config.slotsPerEpoch() * 3 + role.ordinal();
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
