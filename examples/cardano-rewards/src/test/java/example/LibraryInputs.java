package example;

import dev.chainstep.model.Id;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.Era;
import dev.chainstep.model.boundary.GenesisAccount;
import dev.chainstep.model.boundary.GenesisPool;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.sut.DeclinedException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.cardanofoundation.rewards.calculation.EpochCalculation;
import org.cardanofoundation.rewards.calculation.config.NetworkConfig;
import org.cardanofoundation.rewards.calculation.domain.Delegator;
import org.cardanofoundation.rewards.calculation.domain.Epoch;
import org.cardanofoundation.rewards.calculation.domain.EpochCalculationResult;
import org.cardanofoundation.rewards.calculation.domain.PoolState;
import org.cardanofoundation.rewards.calculation.domain.ProtocolParameters;

/** A genesis ledger in the library's terms. Ids serve as addresses. */
final class LibraryInputs {
    /** The library tells eras apart by epoch number, so each hard fork is put before or after this one. */
    private static final int EPOCH = 100;

    private final BoundaryConfig config;
    private final NetworkConfig network;
    private final ProtocolParameters parameters;
    private final List<PoolState> pools;

    LibraryInputs(BoundaryConfig config) {
        this.config = config;
        Params params = config.params();
        boolean babbage = params.protocol() >= Era.BABBAGE;
        network = NetworkConfig.builder()
                .totalLovelace(config.maxSupply().value())
                .expectedSlotsPerEpoch(config.slotsPerEpoch())
                .activeSlotCoefficient(decimal(config.activeSlotCoeff()).doubleValue())
                .vasilHardforkEpoch(babbage ? 0 : Integer.MAX_VALUE)
                .build();
        parameters = ProtocolParameters.builder()
                .decentralisation(babbage ? BigDecimal.ZERO : decimal(params.d()))
                .monetaryExpandRate(decimal(params.rho()))
                .treasuryGrowRate(decimal(params.tau()))
                .optimalPoolCount(Math.toIntExact(params.k()))
                .poolOwnerInfluence(decimal(params.a0()))
                .build();
        pools = config.pools().stream().map(this::poolState).toList();
        if (params.protocol() < Era.ALLEGRA) {
            throw new DeclinedException("in Shelley, the library leaves the choice of the one reward to its caller");
        } else if (pools.stream().anyMatch(pool -> pool.getActiveStake().signum() == 0 && pool.getBlockCount() > 0)) {
            throw new DeclinedException("on a real chain, a pool without stake makes no blocks");
        }
    }

    /** The epoch's rewards and pots, given the accounts that left before the rewards were computed and after. */
    EpochCalculationResult calculate(Set<String> registered, Set<String> leftEarly, Set<String> leftLate) {
        int blocks = pools.stream().mapToInt(PoolState::getBlockCount).sum();
        Epoch epoch = Epoch.builder()
                .fees(config.fees().value())
                .blockCount(blocks)
                .nonOBFTBlockCount(blocks)
                .activeStake(pools.stream().map(PoolState::getActiveStake).reduce(BigInteger.ZERO, BigInteger::add))
                .build();
        return EpochCalculation.calculateEpochRewardPots(
                EPOCH,
                config.reserves().value(),
                config.treasury().value(),
                parameters,
                epoch,
                Set.of(),
                new HashSet<>(leftEarly),
                List.of(),
                pools.stream().map(PoolState::getPoolId).toList(),
                pools,
                new HashSet<>(leftLate),
                new HashSet<>(registered),
                new HashSet<>(registered),
                new HashSet<>(),
                new HashSet<>(),
                network);
    }

    private PoolState poolState(GenesisPool pool) {
        HashSet<Delegator> delegators = new LinkedHashSet<>();
        BigInteger stake = BigInteger.ZERO;
        BigInteger ownerStake = BigInteger.ZERO;
        for (GenesisAccount account : config.accounts()) {
            if (account.pool().contains(pool.id())) {
                BigInteger held = account.utxo().value();
                delegators.add(new Delegator(address(account.id()), held));
                stake = stake.add(held);
                ownerStake = pool.owners().contains(account.id()) ? ownerStake.add(held) : ownerStake;
            }
        }
        return PoolState.builder()
                .poolId(address(pool.id()))
                .epoch(EPOCH - 2)
                .rewardAddress(address(pool.operator()))
                .owners(pool.owners().stream()
                        .map(LibraryInputs::address)
                        .collect(Collectors.toCollection(HashSet::new)))
                .delegators(delegators)
                .activeStake(stake)
                .ownerActiveStake(ownerStake)
                .pledge(pool.pledge().value())
                .fixedCost(pool.cost().value())
                .margin(decimal(pool.margin()))
                .blockCount(Math.toIntExact(pool.prevBlocks()))
                .build();
    }

    static String address(Id id) {
        return Long.toString(id.value());
    }

    /** Exact, so that any rounding is the library's own. */
    private static BigDecimal decimal(BigFraction ratio) {
        try {
            return ratio.bigDecimalValue();
        } catch (ArithmeticException endless) {
            throw new DeclinedException("the library takes only ratios that are decimals");
        }
    }
}
