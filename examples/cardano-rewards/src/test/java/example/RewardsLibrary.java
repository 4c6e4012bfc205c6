package example;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.LedgerAction.Deregister;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cardanofoundation.rewards.calculation.domain.EpochCalculationResult;
import org.cardanofoundation.rewards.calculation.domain.PoolRewardCalculationResult;
import org.cardanofoundation.rewards.calculation.domain.Reward;

/**
 * The library as a SUT for the first epoch of a ledger. The library is stateless, so this adapter keeps track of the
 * phase and of who is registered. Every amount that it reports is the library's.
 */
final class RewardsLibrary implements Sut<BoundaryConfig> {
    private final Set<String> listed = new HashSet<>();
    private final Set<String> leftEarly = new HashSet<>();
    private final Set<String> leftLate = new HashSet<>();
    private BoundaryConfig config;
    private LibraryInputs inputs;
    private EpochPhase phase;
    private Observation shown;

    @Override
    public Support support() {
        return Support.DEFAULT
                .taking("deregister", "rupd", "ewrap")
                .observing("incentives", "pending/**", "pot/reserves", "pot/treasury");
    }

    @Override
    public void start(BoundaryConfig genesis) {
        config = genesis;
        inputs = new LibraryInputs(genesis);
        phase = EpochPhase.OPEN;
        Stream.of(listed, leftEarly, leftLate).forEach(Set::clear);
        genesis.accounts().forEach(account -> listed.add(LibraryInputs.address(account.id())));
        shown = new Observation().put("pot/reserves", genesis.reserves()).put("pot/treasury", genesis.treasury());
    }

    @Override
    public Observation observe() {
        return shown;
    }

    @Override
    public Reply perform(Operation operation) {
        return operation instanceof UnitRun unit
                ? run(unit)
                : deregister(LibraryInputs.address(((Deregister) operation).account()));
    }

    private Reply deregister(String account) {
        if (phase == EpochPhase.CLOSED
                || !listed.contains(account)
                || leftEarly.contains(account)
                || leftLate.contains(account)) {
            return Reply.rejected();
        }
        (phase == EpochPhase.OPEN ? leftEarly : leftLate).add(account);
        return Reply.ok();
    }

    private Reply run(UnitRun unit) {
        int order = unit.epoch() == config.epoch()
                ? unit.dueIn().compareTo(phase)
                : Long.compare(unit.epoch(), config.epoch());
        if (order == 0 && phase == EpochPhase.OPEN) {
            showRewards();
            phase = EpochPhase.REWARDED;
        } else if (order == 0) {
            EpochCalculationResult result = inputs.calculate(listed, leftEarly, leftLate);
            shown = incentives(result)
                    .put("pot/reserves", result.getReserves())
                    .put("pot/treasury", result.getTreasury());
            phase = EpochPhase.CLOSED;
        }
        return order > 0 ? Reply.rejected() : Reply.ok();
    }

    /** The library shows only rewards that will be paid. From Babbage on all are pending, as if nobody were missing. */
    private void showRewards() {
        EpochCalculationResult result;
        if (config.params().protocol() >= Era.BABBAGE) {
            Set<String> operators = config.pools().stream()
                    .map(pool -> LibraryInputs.address(pool.operator()))
                    .collect(Collectors.toSet());
            result = inputs.calculate(operators, Set.of(), Set.of());
        } else {
            result = inputs.calculate(listed, leftEarly, Set.of());
        }
        shown = incentives(result).put("pot/reserves", config.reserves()).put("pot/treasury", config.treasury());
        for (PoolRewardCalculationResult pool : result.getPoolRewardCalculationResults()) {
            if (pool.getMemberRewards() != null) {
                showPending(pool.getRewardAddress() + "/leader/" + pool.getPoolId(), pool.getOperatorReward());
                for (Reward member : pool.getMemberRewards()) {
                    showPending(member.getStakeAddress() + "/member/" + pool.getPoolId(), member.getAmount());
                }
            }
        }
    }

    private void showPending(String key, BigInteger amount) {
        shown.put("pending/" + key, amount.signum() == 0 ? null : amount);
    }

    private Observation incentives(EpochCalculationResult result) {
        BigInteger pot = result.getTotalRewardsPot();
        BigInteger available = result.getTotalPoolRewardsPot();
        return new Observation()
                .put(
                        "incentives",
                        ImmutableMap.of(
                                "deltaR1",
                                pot.subtract(config.fees().value()),
                                "rewardPot",
                                pot,
                                "treasuryCut",
                                pot.subtract(available),
                                "available",
                                available));
    }
}
