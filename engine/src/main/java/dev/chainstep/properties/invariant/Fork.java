package dev.chainstep.properties.invariant;

import java.util.List;

/**
 * A rollback, seen just before the losing steps leave the branch.
 *
 * @param base the step from which the winning branch goes on
 * @param lostTip the last step of the losing branch
 * @param mustBeHarmless whether it is within the stability window, or the run asked for deeper forks to be judged too
 */
public record Fork(Step base, Step lostTip, boolean mustBeHarmless) {
    public List<Step> lostSteps() {
        return List.copyOf(base.branch().steps().subList(base.position(), lostTip.position()));
    }
}
