package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Branch.Fork;
import dev.chainstep.properties.invariant.Branch.Memo;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** C3: what the stability window is for. */
final class ForkSafety {
    /**
     * A verdict, scheduling or activation of a losing branch.
     *
     * @param base the position from which the branches differ
     * @param stake of the roles that it depends on, which was the same at every tick since the fork
     */
    private record Decision(Transition lost, Status reached, int base, List<Role> roles, List<Electorate> stake) {}

    private static final Memo<List<Decision>> AWAITED = new Memo<>(ArrayList::new);

    static final Requirement C3 = Requirement.named(
                    "C3",
                    "No fork within the stability window changes a verdict, a scheduling or an activation that the losing branch had reached, given equal stake at every tally.")
            .onFork(ForkSafety::remember)
            .onAction(Tick.class, (tick, step, check) -> {
                List<Decision> awaited = step.branch().memo(AWAITED);
                if (!awaited.isEmpty() && step.timeAfter() > step.timeBefore()) {
                    awaited.removeIf(decision -> isSettled(decision, step, check));
                }
            });

    private ForkSafety() {}

    private static void remember(Fork fork, Check check) {
        List<Decision> awaited = fork.base().branch().memo(AWAITED);
        // A fork from further back changes what the stake of an earlier one would have to be compared with.
        awaited.removeIf(
                earlier -> !fork.mustBeHarmless() || earlier.base > fork.base().position());
        if (!fork.mustBeHarmless()) {
            return;
        }
        Step firstTick = null;
        Set<Role> restaked = EnumSet.noneOf(Role.class);
        for (Step lost : fork.lostSteps()) {
            if (lost.timeAfter() == lost.timeBefore()) {
                continue;
            }
            firstTick = firstTick == null ? lost : firstTick;
            for (Role role : Role.values()) {
                if (!Electorate.at(lost, role).equals(Electorate.at(firstTick, role))) {
                    restaked.add(role);
                }
            }
            for (Transition change : lost.transitions()) {
                Status reached = milestone(change);
                if (reached != null) {
                    List<Role> roles = rolesBehind(change.key(), reached);
                    if (Collections.disjoint(roles, restaked)) {
                        awaited.add(new Decision(change, reached, fork.base().position(), roles, stakeAt(lost, roles)));
                    } else {
                        check.unchecked();
                    }
                }
            }
        }
    }

    private static @Nullable Status milestone(Transition change) {
        KeyPattern kind = change.key().pattern();
        if (kind != UpdateKeys.SIP && kind != UpdateKeys.IMPL) {
            return null;
        }
        return Shown.wonEndorsement(Shown.to(change)) ? Shown.to(change) : Shown.newVerdict(change);
    }

    private static List<Role> rolesBehind(Key proposal, Status reached) {
        if (Shown.wonEndorsement(reached)) {
            return List.of(Role.IMPL, Role.ENDORSER);
        }
        return List.of(proposal.pattern() == UpdateKeys.SIP ? Role.SIP : Role.IMPL);
    }

    private static List<Electorate> stakeAt(Step step, List<Role> roles) {
        return roles.stream().map(role -> Electorate.at(step, role)).toList();
    }

    private static boolean isSettled(Decision decision, Step tick, Check check) {
        Transition lost = decision.lost;
        if (!stakeAt(tick, decision.roles).equals(decision.stake)) {
            check.unchecked();
            return true;
        } else if (tick.timeAfter() < lost.step().timeAfter()) {
            return false;
        }
        Status shown = Shown.after(tick, lost.key());
        check.that(
                shown == decision.reached
                        || Shown.verdict(shown) == decision.reached
                        || (shown == Status.ACTIVATED && decision.reached == Status.SCHEDULED),
                () -> "On the losing branch " + lost.key() + " was " + Shown.word(decision.reached) + " "
                        + Shown.when(lost.step()) + ". On the winning branch it is " + Shown.word(shown) + " at slot "
                        + tick.timeAfter() + ".");
        return true;
    }
}
