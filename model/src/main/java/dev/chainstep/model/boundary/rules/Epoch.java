package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Params;
import org.jspecify.annotations.Nullable;

/** The present epoch. It has incentives from RUPD on, and an end from EWRAP on. */
public record Epoch(
        long number,
        EpochPhase phase,
        Params params,
        Params prevParams,
        @Nullable Params nextParams,
        @Nullable Incentives incentives,
        @Nullable EpochEnd end) {
    static Epoch opening(long number, Params params, Params prevParams) {
        return new Epoch(number, EpochPhase.OPEN, params, prevParams, null, null, null);
    }

    /** The parameters that the next epoch would have. */
    public Params upcomingParams() {
        return nextParams != null ? nextParams : params;
    }

    Epoch rewarded(Incentives computed) {
        return new Epoch(number, EpochPhase.REWARDED, params, prevParams, nextParams, computed, null);
    }

    Epoch closed(EpochEnd totals) {
        return new Epoch(number, EpochPhase.CLOSED, params, prevParams, nextParams, incentives, totals);
    }

    Epoch withNextParams(@Nullable Params changed) {
        return new Epoch(number, phase, params, prevParams, changed, incentives, end);
    }
}
