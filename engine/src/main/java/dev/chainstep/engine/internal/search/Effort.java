package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.explore.K;

/**
 * How many model steps the search may have spent, by the steps that the SUT has been given. It starts low, so that
 * shallow bugs stay cheap, and eases off while nothing new is found.
 */
final class Effort {
    private static final int FOR_DERIVED = K.v("nd", 200);
    private static final int FOR_WRITTEN = K.v("nw", 20);

    /** It is not eased before so many model steps have found nothing. */
    private static final long LEAST_PATIENCE = K.v("patience", 30_000);

    /** Between two traces, so that a run stays quick to stop. */
    private static final long MOST_AT_ONCE = 100_000;

    private final int most;

    /** After so many steps of the SUT, the effort is half of the most. */
    private final int ramp;

    private final boolean eases;
    private long sutSteps;
    private double allowed;

    private Effort(int most, int ramp, boolean eases) {
        this.most = most;
        this.ramp = ramp;
        this.eases = eases;
        allowed = ramp == 0 || most >= FOR_DERIVED ? Math.min(MOST_AT_ONCE, K.v("first", 10) * (long) most) : 0;
    }

    /** Derived Actions get nowhere without it, while written ones find shallow bugs by themselves. */
    static Effort of(java.util.OptionalInt asked, boolean derived) {
        return derived
                ? new Effort(asked.orElse(FOR_DERIVED), K.v("rampd", 50), true)
                : new Effort(asked.orElse(FOR_WRITTEN), K.v("rampw", 3000), true);
    }

    /** For a world that is itself what is tested. */
    static Effort steady(int most) {
        return new Effort(most, 0, false);
    }

    long sutSteps() {
        return sutSteps;
    }

    long allowed() {
        return (long) allowed;
    }

    /** Adds what a trace of so many steps allows, given what was spent in all and until the last find. */
    void earn(int steps, long spent, long spentAtLastFind) {
        sutSteps += steps;
        double patience = Math.max((double) LEAST_PATIENCE, spentAtLastFind * K.v("pat", 50) / 100.0);
        double hope = eases ? Math.min(1, patience / Math.max(1, spent - spentAtLastFind)) : 1;
        double share = (double) sutSteps / Math.max(1, sutSteps + ramp) * hope * hope * hope;
        allowed += Math.min(MOST_AT_ONCE, share * most * Math.max(1, steps));
    }
}
