package dev.chainstep.simulator.quorum;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.StrategyParams;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The contracts' read-only functions, by the keys that they answer. */
final class ViewFunctions {
    /** Answers for the operator or quorum that a key names first. Null is absence. */
    private interface Getter {
        @Nullable
        Value get(Deployment contracts, int number, Key key);
    }

    private static final Map<KeyPattern, Function<Deployment, @Nullable Value>> GLOBAL = new LinkedHashMap<>();
    private static final IdentityHashMap<KeyPattern, Getter> NUMBERED = new IdentityHashMap<>();
    private static final List<KeyPattern> OF_OPERATOR = new ArrayList<>();
    private static final List<KeyPattern> OF_QUORUM = new ArrayList<>();

    static {
        GLOBAL.put(QuorumKeys.BLOCK, at -> Value.of(at.chain().block()));
        GLOBAL.put(QuorumKeys.PAUSED, at -> Value.of(at.coordinator().paused()));
        GLOBAL.put(QuorumKeys.QUORUM_COUNT, at -> Value.of(at.coordinator().quorumCount()));
        GLOBAL.put(
                QuorumKeys.PAST_BLOCK,
                at -> at.chain().lookBack().map(Value::from).orElse(null));

        ofOperator(
                QuorumKeys.STATUS,
                (at, o, key) -> at.coordinator().operator(o).status().get().value());
        ofOperator(QuorumKeys.QUORUMS, (at, o, key) -> list(at.coordinator().bitmap(o)));
        ofOperator(
                QuorumKeys.PUBKEY,
                (at, o, key) -> at.keys().publicKey(o).map(CurvePoint::value).orElse(null));
        ofOperator(
                QuorumKeys.ID,
                (at, o, key) -> at.keys().publicKey(o).map(CurvePoint::hash).orElse(null));
        ofOperator(QuorumKeys.IN_AVS, (at, o, key) -> at.core().isListed(o) ? Value.of(true) : null);
        NUMBERED.put(QuorumKeys.SHARES, (at, o, key) -> unlessZero(at.core().shares(o, (int) key.id(1))));

        ofQuorum(
                QuorumKeys.MAX_OPERATORS,
                (at, q, key) -> Value.of(operatorSet(at, q).maxOperators()));
        ofQuorum(
                QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE,
                (at, q, key) -> Value.of(operatorSet(at, q).kickBipsOfOperatorStake()));
        ofQuorum(
                QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE,
                (at, q, key) -> Value.of(operatorSet(at, q).kickBipsOfTotalStake()));
        ofQuorum(
                QuorumKeys.MINIMUM_STAKE,
                (at, q, key) -> Value.amount(at.stakes().row(q).minimum().get()));
        ofQuorum(
                QuorumKeys.STRATEGIES,
                (at, q, key) -> Value.list(
                        Lists.transform(at.stakes().row(q).strategies().get(), StrategyParams::value)));
        ofQuorum(
                QuorumKeys.OPERATORS,
                (at, q, key) -> list(at.indices().membersAt(q, at.chain().block())));
        ofQuorum(
                QuorumKeys.OPERATOR_COUNT, (at, q, key) -> Value.of(at.indices().count(q)));
        ofQuorum(
                QuorumKeys.TOTAL_STAKE,
                (at, q, key) -> Value.amount(at.stakes().row(q).total().latest()));
        ofQuorum(
                QuorumKeys.APK,
                (at, q, key) -> at.keys().aggregate(q).latest().key().value());
        ofQuorum(QuorumKeys.UPDATED_AT, (at, q, key) -> updatedAt(at, q));
        NUMBERED.put(QuorumKeys.STAKE, (at, q, key) -> unlessZero(at.stakes().stake(q, (int) key.id(1))));
        NUMBERED.put(QuorumKeys.WEIGHT, (at, q, key) -> weight(at.weights().sum(q, (int) key.id(1))));

        NUMBERED.put(QuorumKeys.PAST_QUORUMS, (at, o, key) -> pastQuorums(at, o));
        NUMBERED.put(
                QuorumKeys.PAST_OPERATORS,
                (at, q, key) -> list(at.indices().membersAt(q, at.chain().pastBlock())));
        NUMBERED.put(
                QuorumKeys.PAST_TOTAL_STAKE,
                (at, q, key) -> past(at, at.stakes().row(q).total(), Value::amount));
        NUMBERED.put(
                QuorumKeys.PAST_APK_HASH,
                (at, q, key) -> past(at, at.keys().aggregate(q), KeyRegistry.Aggregate::hash));
        NUMBERED.put(
                QuorumKeys.PAST_STAKE,
                (at, q, key) -> past(at, at.stakes().row(q).stakes().at((int) key.id(1)), Value::amount));
    }

    private ViewFunctions() {}

    static @Nullable Value query(Deployment contracts, Key key) {
        Getter getter = NUMBERED.get(key.pattern());
        return getter != null
                ? getter.get(contracts, (int) key.id(0), key)
                : requireNonNull(GLOBAL.get(key.pattern())).apply(contracts);
    }

    static Observation observe(Deployment contracts) {
        Observation whole = new Observation();
        Consumer<Key> read = key -> {
            Value value = query(contracts, key);
            if (value != null) {
                whole.put(key, value);
            }
        };
        GLOBAL.keySet().forEach(pattern -> read.accept(pattern.key()));
        int operators = contracts.config().operators();
        IntStream.range(0, operators).forEach(o -> {
            OF_OPERATOR.forEach(pattern -> read.accept(pattern.key(o)));
            contracts.core().strategiesEverHeld(o).forEach(s -> read.accept(QuorumKeys.SHARES.key(o, s)));
        });
        IntStream.range(0, contracts.coordinator().quorumCount()).forEach(q -> {
            OF_QUORUM.forEach(pattern -> read.accept(pattern.key(q)));
            contracts.stakes().row(q).stakes().used().forEach(o -> read.accept(QuorumKeys.STAKE.key(q, o)));
            IntStream.range(0, operators).forEach(o -> read.accept(QuorumKeys.WEIGHT.key(q, o)));
        });
        contracts.chain().pastKeys().forEach(read);
        return whole;
    }

    private static void ofOperator(KeyPattern pattern, Getter getter) {
        OF_OPERATOR.add(pattern);
        NUMBERED.put(pattern, getter);
    }

    private static void ofQuorum(KeyPattern pattern, Getter getter) {
        OF_QUORUM.add(pattern);
        NUMBERED.put(pattern, (at, q, key) -> q < at.coordinator().quorumCount() ? getter.get(at, q, key) : null);
    }

    private static Coordinator.OperatorSet operatorSet(Deployment at, int quorum) {
        return at.coordinator().quorum(quorum).operatorSet().get();
    }

    private static @Nullable Value updatedAt(Deployment at, int quorum) {
        long block = at.coordinator().quorum(quorum).updatedAt().get();
        return block == 0 ? null : Value.of(block);
    }

    private static @Nullable Value pastQuorums(Deployment at, int operator) {
        History<BitSet> bitmaps = at.coordinator().operator(operator).bitmaps();
        Value found = past(at, bitmaps, ViewFunctions::list);
        if (found == null
                && at.chain().has(Fault.PAST_BEFORE_FIRST_RECORD)
                && !bitmaps.isEmpty()
                && at.chain().lookBack().isPresent()) {
            // The search points at the first record, and reading that for an earlier block fails.
            return QuorumKeys.ERROR;
        }
        return found;
    }

    private static <V> @Nullable Value past(Deployment at, History<V> history, Function<V, Value> show) {
        V value = history.at(at.chain().pastBlock());
        return value == null ? null : show.apply(value);
    }

    private static @Nullable Value weight(BigInteger sum) {
        return sum.bitLength() > Protocol.STAKE_BITS ? QuorumKeys.OVERFLOW : unlessZero(sum);
    }

    private static @Nullable Value unlessZero(BigInteger amount) {
        return amount.signum() == 0 ? null : Value.amount(amount);
    }

    private static Value list(BitSet bitmap) {
        List<Value> numbers = new ArrayList<>();
        for (int quorum = bitmap.nextSetBit(0); quorum >= 0; quorum = bitmap.nextSetBit(quorum + 1)) {
            numbers.add(Value.of(quorum));
        }
        return Value.list(numbers);
    }

    private static @Nullable Value list(int @Nullable [] operators) {
        if (operators == null) {
            return null;
        }
        Value[] numbers = new Value[operators.length];
        Arrays.setAll(numbers, i -> Value.of(operators[i]));
        return Value.list(numbers);
    }
}
