package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Suite;

/** The shipped Actions and their weights. */
public final class QuorumActions {
    private QuorumActions() {}

    public static Suite<QuorumConfig, QuorumState> addTo(Suite<QuorumConfig, QuorumState> suite) {
        return suite.withAction(10, new MineBlocks())
                .withAction(6, new ChooseLookBack())
                .withAction(8, new DepositShares())
                .withAction(5, new WithdrawShares())
                .withAction(6, new AimAtThreshold())
                .withAction(14, new JoinQuorums())
                .withAction(20, new ChurnIn())
                .withAction(4, new LeaveQuorums.DeregisterOperator())
                .withAction(3, new LeaveQuorums.EjectOperator())
                .withAction(6, new RefreshOperators())
                .withAction(7, new SweepQuorums())
                .withAction(1, new AddQuorum())
                .withAction(3, new TuneOperatorSet())
                .withAction(3, new TuneMinimum())
                .withAction(2, new ExtendStrategies())
                .withAction(1, new TrimStrategies())
                .withAction(2, new TuneMultipliers())
                .withAction(1, new SetPauseFlags())
                .withAction(10, new ClearPauseFlags());
    }
}
