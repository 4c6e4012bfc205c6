package dev.chainstep.engine.internal.search;

import com.google.common.primitives.Ints;
import java.util.OptionalInt;

/**
 * How many model steps the search may have spent, by the steps that the SUT has been given. It starts low, so that
 * shallow bugs stay cheap, and eases off while nothing new is found.
 */
final class Effort {
    /**
     * @param most model steps for each step of the SUT
     * @param ramp after so many steps of the SUT, a quarter of the most is allowed
     * @param knee past so many model steps in all, the rate falls, so that a run of usual length stays short
     * @param fall the power by which it falls
     * @param least the share of the most below which it does not fall while there are finds
     */
    private record Curve(int most, int ramp, double knee, int fall, double least) {}

    // Derived and naive Actions get nowhere without exploring, while directed ones find shallow bugs by themselves.
    private static final Curve UNDIRECTED = new Curve(1000, 25, 400_000, 1, 0.1);
    private static final Curve DIRECTED = new Curve(80, 2000, 60_000, 3, 0.003);

    /** It is not eased before so many model steps have found nothing. */
    private static final double LEAST_PATIENCE = 80_000;

    /** Between two traces, so that a run stays quick to stop. */
    private static final long MOST_AT_ONCE = 100_000;

    private static final int FEWEST_RIVALS = 4;
    private static final int MOST_RIVALS = 12;

    /** What a rival costs, for each step that is sent. */
    private static final int RIVAL_COST = 3;

    /** The first trace is explored on credit, as if it had so many steps. */
    private static final int FIRST_TRACE = 16;

    private static final int USUAL_TRACE = 100;

    private final Curve curve;
    private final boolean eases;
    private long sutSteps;
    private double allowed;

    /** For each step of the SUT, at present. */
    private double rate;

    private Effort(Curve curve, boolean eases) {
        this.curve = curve;
        this.eases = eases;
        earn(FIRST_TRACE, 0, 0);
    }

    static Effort of(OptionalInt asked, boolean directed) {
        Curve usual = directed ? DIRECTED : UNDIRECTED;
        return new Effort(
                asked.isEmpty() ? usual : new Curve(asked.getAsInt(), UNDIRECTED.ramp, Double.MAX_VALUE, 1, 1), true);
    }

    /** For a world that is itself what is tested. */
    static Effort steady(int most) {
        return new Effort(new Curve(most, 0, Double.MAX_VALUE, 1, 1), false);
    }

    long sutSteps() {
        return sutSteps;
    }

    long allowed() {
        return (long) allowed;
    }

    /** It may run ahead by what a trace of the usual length earns. */
    long credit() {
        return (long) (USUAL_TRACE * rate);
    }

    /** How many walks compete for each leg of a trace. A world that is itself tested has no use for that. */
    int rivals() {
        return eases ? Ints.constrainToRange((int) rate / RIVAL_COST, FEWEST_RIVALS, MOST_RIVALS) : 0;
    }

    /** Adds what a trace of so many steps allows, given what was spent in all and until the last find. */
    void earn(int steps, long spent, long spentAtLastFind) {
        sutSteps += steps;
        double patience = Math.max(LEAST_PATIENCE, 1.5 * spentAtLastFind);
        double hope = eases ? Math.min(1, patience / Math.max(1, spent - spentAtLastFind)) : 1;
        double risen = (double) sutSteps / (sutSteps + curve.ramp);
        double share = risen
                * risen
                * Math.max(curve.least, Math.min(1, Math.pow(curve.knee / Math.max(1, spent), curve.fall)));
        rate = share * hope * hope * hope * curve.most;
        allowed += Math.min(MOST_AT_ONCE, rate * Math.max(1, steps));
    }
}
