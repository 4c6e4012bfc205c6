package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Result;
import dev.chainstep.sut.evm.Revert;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Which view function gives which key. Each method queues reads. */
final class Views {
    /** Past this, a list of strategies is corrupt, and reading it would never end. */
    private static final BigInteger LONGEST_LIST = BigInteger.valueOf(QuorumConfig.MAX_STRATEGIES);

    private final DevChain chain;
    private final Middleware contracts;
    private final Cast cast;
    private final Map<OperatorId, byte[]> ids;
    private final Parts reads;

    /** Keeps {@code ids} up to date, and finds there the ids by which the contracts file an operator's records. */
    Views(DevChain chain, Middleware contracts, Cast cast, Map<OperatorId, byte[]> ids, Parts reads) {
        this.chain = chain;
        this.contracts = contracts;
        this.cast = cast;
        this.ids = ids;
        this.reads = reads;
    }

    void block() {
        reads.put(QuorumKeys.BLOCK.key(), Value.of(chain.block()));
    }

    void paused() {
        put(
                QuorumKeys.PAUSED.key(),
                Call.to(contracts.coordinator(), Abi.PAUSED),
                result -> Meaning.integer(result, 0));
    }

    void quorumCount(IntConsumer then) {
        reads.add(Call.to(contracts.coordinator(), Abi.QUORUM_COUNT), result -> {
            reads.put(QuorumKeys.QUORUM_COUNT.key(), Meaning.integer(result, 0));
            then.accept(result.number().intValueExact());
        });
    }

    void identity(OperatorId operator) {
        Address address = cast.address(operator);
        put(QuorumKeys.ID.key(operator), Call.to(contracts.coordinator(), Abi.OPERATOR_ID, address), result -> {
            boolean none = new BigInteger(1, result.bytes()).signum() == 0;
            ids.compute(operator, (same, old) -> none ? null : result.bytes());
            return none ? null : Value.of(Hex.of(result.bytes()));
        });
        put(QuorumKeys.PUBKEY.key(operator), Call.to(contracts.keyRegistry(), Abi.PUBKEY, address), result -> {
            Value point = Meaning.point(result);
            return point.equals(CurvePoint.INFINITY.value()) ? null : point;
        });
    }

    void standing(OperatorId operator) {
        Address address = cast.address(operator);
        put(QuorumKeys.STATUS.key(operator), Call.to(contracts.coordinator(), Abi.STATUS, address), Meaning::status);
        put(
                QuorumKeys.IN_AVS.key(operator),
                Call.to(contracts.directory(), Abi.IN_AVS, contracts.serviceManager(), address),
                result -> result.number().equals(BigInteger.ONE) ? Value.of(true) : null);
        byte[] id = ids.getOrDefault(operator, Hex.word(BigInteger.ZERO));
        put(
                QuorumKeys.QUORUMS.key(operator),
                Call.to(contracts.coordinator(), Abi.BITMAP, (Object) id),
                result -> Value.from(Meaning.quorums(result)));
    }

    void shares(OperatorId operator, StrategyId strategy, Consumer<BigInteger> withBalance) {
        Call call = Call.to(contracts.delegation(), Abi.SHARES, cast.address(operator), cast.address(strategy));
        reads.add(call, result -> {
            withBalance.accept(result.required().number());
            reads.put(QuorumKeys.SHARES.key(operator, strategy), Meaning.amountUnlessZero(result));
        });
    }

    void parameters(QuorumId quorum) {
        reads.add(ofQuorum(contracts.coordinator(), Abi.LIMITS, quorum), result -> {
            reads.put(QuorumKeys.MAX_OPERATORS.key(quorum), Meaning.integer(result, 0));
            reads.put(QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE.key(quorum), Meaning.integer(result, 1));
            reads.put(QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE.key(quorum), Meaning.integer(result, 2));
        });
        put(
                QuorumKeys.MINIMUM_STAKE.key(quorum),
                ofQuorum(contracts.stakeRegistry(), Abi.MINIMUM, quorum),
                Meaning::amount);
    }

    void strategies(QuorumId quorum) {
        Key key = QuorumKeys.STRATEGIES.key(quorum);
        put(key, ofQuorum(contracts.stakeRegistry(), Abi.STRATEGY_COUNT, quorum), count -> {
            int length = count.number().min(LONGEST_LIST).intValue();
            Map<Integer, Value> entries = new TreeMap<>();
            for (int i = 0; i < length; i++) {
                int index = i;
                reads.add(
                        Call.to(contracts.stakeRegistry(), Abi.STRATEGY, Abi.uint8(quorum), BigInteger.valueOf(i)),
                        entry -> {
                            entries.put(index, entry.ok() ? strategy(entry) : QuorumKeys.ERROR);
                            if (entries.size() == length) {
                                reads.put(
                                        key,
                                        entries.containsValue(QuorumKeys.ERROR)
                                                ? QuorumKeys.ERROR
                                                : Value.list(List.copyOf(entries.values())));
                            }
                        });
            }
            return Value.list();
        });
    }

    void members(QuorumId quorum) {
        long now = chain.baseBlock() + chain.block();
        put(
                QuorumKeys.OPERATORS.key(quorum),
                Call.to(contracts.indexRegistry(), Abi.MEMBERS_AT, Abi.uint8(quorum), now),
                result -> Meaning.members(result, ids));
    }

    void totals(QuorumId quorum) {
        put(
                QuorumKeys.OPERATOR_COUNT.key(quorum),
                ofQuorum(contracts.indexRegistry(), Abi.MEMBER_COUNT, quorum),
                result -> Meaning.integer(result, 0));
        put(
                QuorumKeys.TOTAL_STAKE.key(quorum),
                ofQuorum(contracts.stakeRegistry(), Abi.TOTAL, quorum),
                Meaning::amount);
        put(QuorumKeys.APK.key(quorum), ofQuorum(contracts.keyRegistry(), Abi.APK, quorum), Meaning::point);
    }

    void updatedAt(QuorumId quorum) {
        put(
                QuorumKeys.UPDATED_AT.key(quorum),
                ofQuorum(contracts.coordinator(), Abi.UPDATED_AT, quorum),
                result -> result.number().signum() == 0
                        ? null
                        : Value.from(result.number().subtract(BigInteger.valueOf(chain.baseBlock()))));
    }

    void stake(QuorumId quorum, OperatorId operator) {
        byte[] id = ids.get(operator);
        if (id != null) {
            Call call = Call.to(contracts.stakeRegistry(), Abi.STAKE, id, Abi.uint8(quorum));
            put(QuorumKeys.STAKE.key(quorum, operator), call, Meaning::amountUnlessZero);
        }
    }

    void weight(QuorumId quorum, OperatorId operator) {
        reads.add(
                Call.to(contracts.stakeRegistry(), Abi.WEIGHT, Abi.uint8(quorum), cast.address(operator)),
                result -> reads.put(
                        QuorumKeys.WEIGHT.key(quorum, operator),
                        result.ok()
                                ? Meaning.amountUnlessZero(result)
                                : result.revert().isPanic(Revert.OVERFLOW) ? QuorumKeys.OVERFLOW : QuorumKeys.ERROR));
    }

    /** The views of the end of a block of the trace. */
    PastViews past(long block) {
        reads.put(QuorumKeys.PAST_BLOCK.key(), Value.of(block));
        long at = chain.baseBlock() + Math.min(block, QuorumContracts.LAST_BLOCK - chain.baseBlock());
        return new PastViews(contracts, ids, reads, at);
    }

    private void put(Key key, Call call, Meaning meaning) {
        reads.add(call, result -> reads.put(key, meaning.orError(result)));
    }

    private Value strategy(Result entry) {
        return cast.strategyAt(entry.address())
                .map(id -> new StrategyParams(id, entry.number(1)).value())
                .orElse(QuorumKeys.ERROR);
    }

    private static Call ofQuorum(Address contract, Function function, QuorumId quorum) {
        return Call.to(contract, function, Abi.uint8(quorum));
    }
}
