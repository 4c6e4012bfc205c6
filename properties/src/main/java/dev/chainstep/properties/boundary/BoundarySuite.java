package dev.chainstep.properties.boundary;

import com.google.auto.service.AutoService;
import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.properties.boundary.requirements.Conservation;
import dev.chainstep.properties.boundary.requirements.Idempotency;
import dev.chainstep.properties.boundary.requirements.Reruns;
import dev.chainstep.simulator.boundary.BoundaryNodes;
import java.util.Map;

/** The Cardano reward ledger, with its boundary work done in shards that crash and resume. */
@AutoService(SystemProvider.class)
public final class BoundarySuite implements SystemProvider {
    private static final int STEPS = 100;

    /** Tests the built-in node, unless {@link Suite#withSut} names another. */
    public static Suite<BoundaryConfig, Ledger> create() {
        ImmutableMap<EpochAction, Integer> userActions = ImmutableMap.<EpochAction, Integer>builder()
                .put(new AccountActions.RegisterAccount(), 6)
                .put(new AccountActions.DeregisterAccount(), 6)
                .put(new AccountActions.DelegateStake(), 8)
                .put(new AccountActions.MoveFunds(), 6)
                .put(new AccountActions.WithdrawRewards(), 4)
                .put(new AccountActions.SpendOnFees(), 3)
                .put(new AccountActions.QueueMir(), 10)
                .put(new PoolActions.AnnouncePool(), 7)
                .put(new PoolActions.AnnounceRetirement(), 4)
                .put(new PoolActions.MintBlocks(), 20)
                .put(new GovernanceActions.ChangeParams(), 4)
                .put(new GovernanceActions.HardFork(), 5)
                .put(new GovernanceActions.EnrolDrep(), 4)
                .put(new GovernanceActions.KeepDrepActive(), 2)
                .put(new GovernanceActions.ProposeWithdrawal(), 8)
                .put(new GovernanceActions.RatifyProposal(), 6)
                .buildOrThrow();
        Suite<BoundaryConfig, Ledger> suite = Suite.of(new BoundaryModel(), LedgerConfigs::draw);
        for (Map.Entry<EpochAction, Integer> action : userActions.entrySet()) {
            suite = suite.withAction(action.getValue(), action.getKey());
        }
        return suite.withAction(3, new ActOutOfTurn(userActions.keySet()))
                .withAction(24, new UnitActions.RunDueUnit())
                .withAction(3, new UnitActions.RepeatUnit())
                .withAction(1, new UnitActions.RunUnitEarly())
                .withAction(1, new UnitActions.MiscountShards())
                .withSettings(UnitActions.CRASHES, UnitActions.SHARD_COUNTS)
                .withSteps(STEPS)
                .withRequirements(Idempotency.B2, Conservation.B7)
                .withSecondRuns(Reruns.B5, Reruns.B3, Reruns.B4, Reruns.B6)
                .withModelProperty("B8")
                .withLabels(BoundaryLabels.all())
                .withShortcuts(new BoundaryShortcuts())
                .withNarrator(new BoundaryNarrator())
                .withBuiltinNode(new BoundaryNodes());
    }

    @Override
    public String name() {
        return BoundaryModel.NAME;
    }

    @Override
    public Suite<BoundaryConfig, Ledger> suite() {
        return create();
    }
}
