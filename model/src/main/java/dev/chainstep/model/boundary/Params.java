package dev.chainstep.model.boundary;

import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The protocol parameters of an epoch.
 *
 * @param d the share of blocks that the federation makes instead of the pools
 * @param rho the share of the reserves that one epoch releases
 * @param tau the treasury's share of the reward pot
 * @param k the number of pools that the rewards aim for
 * @param a0 the weight of a pool's pledge
 */
public record Params(int protocol, BigFraction d, BigFraction rho, BigFraction tau, long k, BigFraction a0) {
    public Params {
        Limits.protocol(protocol);
        Limits.share("d", d);
        Limits.share("rho", rho);
        Limits.share("tau", tau);
        Limits.targetPools(k);
        Limits.notNegative("a0", a0);
    }
}
