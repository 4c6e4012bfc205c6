package dev.chainstep.properties.update.requirements;

import com.google.common.math.LongMath;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import org.jspecify.annotations.Nullable;

/** The step that revealed a proposal, and the voting periods that follow from it, each with its pause a cycle long. */
record Revelation(Reveal operation, long slot, UpdateConfig config, long cycle) {
    static Revelation by(Reveal operation, Step step) {
        UpdateConfig config = step.config(UpdateConfig.class);
        return new Revelation(
                operation,
                step.timeAfter(),
                config,
                LongMath.saturatedAdd(
                        config.stabilityWindow(), operation.votingPeriod().saturated()));
    }

    /** From the first fragment of a proposal's key; null if there is none, or something else began it. */
    static @Nullable Revelation of(@Nullable Transition transition) {
        Step first = firstStep(transition);
        return first != null && first.operation() instanceof Reveal reveal ? by(reveal, first) : null;
    }

    /** What an implementation does; null for a SIP, and where {@link #of} is. */
    static @Nullable Kind kindOf(@Nullable Transition transition) {
        Step first = firstStep(transition);
        return first != null && first.operation() instanceof RevealImpl impl ? impl.kind() : null;
    }

    private static @Nullable Step firstStep(@Nullable Transition transition) {
        Step first = null;
        for (Transition earlier = transition; earlier != null; earlier = earlier.previous()) {
            first = earlier.step();
        }
        return first;
    }

    /** Whether a proposal has no verdict, and a vote in this step falls in one of its periods. */
    static boolean takesVotes(Step step, Key proposal) {
        Transition latest = step.previous().latestTransition(proposal);
        Revelation revelation = of(latest);
        return latest != null
                && revelation != null
                && Shown.verdict(Shown.to(latest)) == null
                && revelation.isOpenAt(step.timeAfter());
    }

    long periodStart(long period) {
        return tallySlot(period - 1);
    }

    long periodEnd(long period) {
        return LongMath.saturatedAdd(slot, LongMath.saturatedMultiply(period, cycle));
    }

    long tallySlot(long period) {
        return LongMath.saturatedAdd(periodEnd(period), config.stabilityWindow());
    }

    long deadline() {
        return tallySlot(config.maxVotingPeriods());
    }

    /** The period whose tally is the first after this slot. */
    long periodTalliedAfter(long now) {
        return Math.max(0, now - slot - config.stabilityWindow()) / cycle + 1;
    }

    private boolean isOpenAt(long now) {
        long period = periodTalliedAfter(now);
        return period <= config.maxVotingPeriods() && periodStart(period) <= now && now < periodEnd(period);
    }
}
