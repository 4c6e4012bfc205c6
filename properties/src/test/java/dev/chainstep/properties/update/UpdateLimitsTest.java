package dev.chainstep.properties.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.update.GenesisStake;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.SubmitImpl;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Lockstep;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The ends of every range, on model and node together. */
class UpdateLimitsTest {
    private static final Participant AUTHOR = new Participant(1);
    private static final SipId SIP = new SipId(Long.MAX_VALUE);

    private static UpdateConfig config(long window, long epoch, long... stake) {
        return new UpdateConfig(window, epoch, 0, 255, BigFraction.of(499, 1000), GenesisStake.inEveryRole(stake));
    }

    private static Lockstep<UpdateState> revealed(UpdateConfig config, VotingPeriod period) {
        Lockstep<UpdateState> run = UpdateSystem.SUITE.start(config);
        run.perform(new SubmitSip(SIP, AUTHOR));
        run.perform(new Tick(config.stabilityWindow()));
        run.perform(new RevealSip(SIP, AUTHOR, period));
        return run;
    }

    private static @Nullable Status status(Lockstep<UpdateState> run) {
        return Status.of(run.observed().after(UpdateKeys.SIP.key(SIP)));
    }

    @Test
    void aTickToTheLastSlotPassesEveryPeriod() {
        Lockstep<UpdateState> run = revealed(config(1, 3, 10), VotingPeriod.of(1L << 50));
        run.perform(new Tick(UpdateConfig.LAST_SLOT - 1));
        assertThat(status(run)).isEqualTo(Status.STABLY_EXPIRED);
        assertThat(new UpdateModel().apply(run.state(), new Tick(1))).isInstanceOf(Answer.Malformed.class);
    }

    @Test
    void theLongestPeriodNeverEnds() {
        VotingPeriod longest = new VotingPeriod(BigInteger.TWO.pow(64).subtract(BigInteger.ONE));
        Lockstep<UpdateState> run = revealed(config(1L << 58, UpdateConfig.LONGEST_EPOCH, 10), longest);
        run.perform(new Tick(UpdateConfig.LAST_SLOT - run.time()));
        assertThat(run.perform(new VoteSip(SIP, AUTHOR, Vote.FOR))).isEqualTo(Outcome.OK);
        assertThat(status(run)).isEqualTo(Status.STABLY_REVEALED);
    }

    @Test
    void theLargestTotalIsTalliedExactlyAndCannotGrow() {
        // ceil(1.499 * (2^63 - 1) / 2)
        long threshold = 6_912_917_341_622_654_468L;
        for (long stake : new long[] {threshold, threshold + 1}) {
            Lockstep<UpdateState> run = revealed(config(1, 3, stake, Long.MAX_VALUE - stake), VotingPeriod.of(1));
            run.perform(new Tick(1));
            run.perform(new VoteSip(SIP, AUTHOR, Vote.FOR));
            run.perform(new Tick(2));
            assertThat(status(run)).isEqualTo(stake > threshold ? Status.APPROVED : Status.STABLY_REVEALED);
            assertThat(new UpdateModel().apply(run.state(), new SetStake(Role.SIP, new Participant(3), 1)))
                    .isInstanceOf(Answer.Malformed.class);
        }
    }

    @Test
    void valuesOutOfRangeAreRefusedWithTheirCause() {
        assertThatThrownBy(() -> config(2, 4)).hasMessageContaining("more than twice the stabilityWindow");
        assertThatThrownBy(() -> config(1, 3, Long.MAX_VALUE, 1)).hasMessageContaining("below 2^63");
        assertThatThrownBy(() -> new Tick(Long.MAX_VALUE)).hasMessageContaining("2^62");
        assertThatThrownBy(() -> new VotingPeriod(BigInteger.TWO.pow(64))).hasMessageContaining("2^64-1");
        assertThatThrownBy(() -> new SubmitImpl(new ImplId(0), AUTHOR)).hasMessageContaining("1 or more");
    }
}
