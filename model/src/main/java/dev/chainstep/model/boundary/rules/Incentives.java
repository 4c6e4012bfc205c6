package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;

/**
 * What an epoch has to give.
 *
 * @param deltaR1 what the reserves release
 * @param available what is left for the pools
 */
public record Incentives(Lovelace deltaR1, Lovelace rewardPot, Lovelace treasuryCut, Lovelace available) {}
