package dev.chainstep.model.update;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.chainstep.model.IdMap;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The genesis parameters.
 *
 * @param stabilityWindow after how many slots an event is stable
 * @param startSlot the first slot, at which the first epoch begins
 * @param maxVotingPeriods after how many periods an undecided proposal expires
 * @param adversarialStakeRatio the share of stake that may be hostile, which raises the threshold above a half
 */
public record UpdateConfig(
        long stabilityWindow,
        long slotsPerEpoch,
        long startSlot,
        int maxVotingPeriods,
        BigFraction adversarialStakeRatio,
        GenesisStake stake) {
    /** No trace goes past this slot, which leaves room to add two epochs to any slot in a {@code long}. */
    public static final long LAST_SLOT = 1L << 62;

    public static final long LONGEST_EPOCH = 1L << 60;
    public static final int MOST_VOTING_PERIODS = 255;

    public UpdateConfig {
        checkArgument(stabilityWindow >= 1, "stabilityWindow must be 1 or more, not %s", stabilityWindow);
        checkArgument(
                slotsPerEpoch > LongMath.saturatedMultiply(2, stabilityWindow),
                "slotsPerEpoch must be more than twice the stabilityWindow of %s, not %s",
                stabilityWindow,
                slotsPerEpoch);
        checkArgument(slotsPerEpoch <= LONGEST_EPOCH, "slotsPerEpoch must be at most 2^60, not %s", slotsPerEpoch);
        checkArgument(startSlot >= 0 && startSlot <= LAST_SLOT, "startSlot must be from 0 to 2^62, not %s", startSlot);
        checkArgument(
                maxVotingPeriods >= 1 && maxVotingPeriods <= MOST_VOTING_PERIODS,
                "maxVotingPeriods must be from 1 to 255, not %s",
                maxVotingPeriods);
        checkArgument(
                adversarialStakeRatio.signum() >= 0 && adversarialStakeRatio.compareTo(BigFraction.of(1, 2)) < 0,
                "adversarialStakeRatio must be at least 0 and below 0.5");
    }

    public UpdateConfig withStake(Role role, IdMap<Long> amounts) {
        GenesisStake changed = new GenesisStake(
                role == Role.SIP ? amounts : stake.sip(),
                role == Role.IMPL ? amounts : stake.impl(),
                role == Role.ENDORSER ? amounts : stake.endorser());
        return new UpdateConfig(
                stabilityWindow, slotsPerEpoch, startSlot, maxVotingPeriods, adversarialStakeRatio, changed);
    }
}
