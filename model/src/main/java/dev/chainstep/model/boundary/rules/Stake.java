package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.PoolId;

/** An account's delegation in a snapshot. */
public record Stake(PoolId pool, Lovelace stake) {}
