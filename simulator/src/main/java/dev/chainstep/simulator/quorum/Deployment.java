package dev.chainstep.simulator.quorum;

import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Departure;
import dev.chainstep.model.quorum.QuorumOperation.Deregister;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.ModifyStrategies;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Privileged;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.RemoveStrategies;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.Rejections;
import io.vavr.collection.HashSet;
import java.math.BigInteger;

/** The contracts, wired together on a fresh chain. */
record Deployment(
        QuorumConfig config,
        Chain chain,
        Core core,
        WeightCache weights,
        StakeRegistry stakes,
        KeyRegistry keys,
        IndexRegistry indices,
        Coordinator coordinator,
        Admissions admissions,
        StakeUpdates updates) {
    static Deployment on(Chain chain, QuorumConfig config) {
        WeightCache weights = new WeightCache(chain, config);
        Core core = new Core(chain, weights::balanceChanged);
        StakeRegistry stakes = new StakeRegistry(chain, weights, core);
        KeyRegistry keys = new KeyRegistry(chain);
        IndexRegistry indices = new IndexRegistry(chain);
        Coordinator coordinator = new Coordinator(chain, core, stakes, keys, indices);
        return new Deployment(
                config,
                chain,
                core,
                weights,
                stakes,
                keys,
                indices,
                coordinator,
                new Admissions(chain, coordinator, stakes, keys, indices, chain.slot(HashSet.empty())),
                new StakeUpdates(chain, coordinator, stakes, indices));
    }

    /** Sends an operation to the contract that takes it. */
    void send(QuorumOperation call) {
        Revert.require(!(call instanceof Privileged privileged) || privileged.authorized(), Rejections.NOT_AUTHORIZED);
        if (call instanceof Tick tick) {
            chain.mine(tick.blocks());
        } else if (call instanceof LookBack lookBack) {
            chain.lookBackAt(lookBack.block());
        } else if (call instanceof ShareChange change) {
            BigInteger amount = change instanceof Withdraw ? change.shares().negate() : change.shares();
            core.addShares(
                    (int) change.operator().value(), (int) change.strategy().value(), amount);
        } else if (call instanceof Register register) {
            admissions.register(register);
        } else if (call instanceof RegisterWithChurn churn) {
            admissions.registerWithChurn(churn);
        } else if (call instanceof Departure departure) {
            if (departure instanceof Deregister) {
                coordinator.onlyWhenNotPaused(Protocol.PAUSE_DEREGISTRATION);
            }
            coordinator.deregister((int) departure.operator().value(), departure.quorums());
        } else if (call instanceof UpdateOperators update) {
            updates.updateOperators(update);
        } else if (call instanceof UpdateOperatorsForQuorum update) {
            updates.updateOperatorsForQuorum(update);
        } else if (call instanceof CreateQuorum create) {
            coordinator.createQuorum(
                    new Coordinator.OperatorSet(
                            create.maxOperators(), create.kickBipsOfOperatorStake(), create.kickBipsOfTotalStake()),
                    create.minimumStake(),
                    create.strategies());
        } else if (call instanceof Reconfiguration change) {
            reconfigure((int) change.quorum().value(), change);
        } else if (call instanceof Pause pause) {
            coordinator.pause(pause.flags());
        } else if (call instanceof Unpause unpause) {
            coordinator.unpause(unpause.flags());
        }
    }

    private void reconfigure(int quorum, Reconfiguration call) {
        Revert.require(quorum < coordinator.quorumCount(), Rejections.UNKNOWN_QUORUM);
        if (call instanceof SetOperatorSetParams set) {
            coordinator
                    .quorum(quorum)
                    .operatorSet()
                    .set(new Coordinator.OperatorSet(
                            set.maxOperators(), set.kickBipsOfOperatorStake(), set.kickBipsOfTotalStake()));
        } else if (call instanceof SetMinimumStake set) {
            stakes.row(quorum).minimum().set(set.minimumStake());
        } else if (call instanceof AddStrategies add) {
            stakes.addStrategies(quorum, add.strategies());
        } else if (call instanceof RemoveStrategies remove) {
            stakes.removeStrategies(quorum, remove.indices());
        } else if (call instanceof ModifyStrategies modify) {
            stakes.modifyStrategies(quorum, modify.indices(), modify.multipliers());
        }
    }
}
