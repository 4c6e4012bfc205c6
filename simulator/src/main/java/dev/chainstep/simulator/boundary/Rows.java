package dev.chainstep.simulator.boundary;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.sut.unit.Store;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The stored form of the ledger's values. */
final class Rows {
    static final Value OPEN = Value.from(EpochPhase.OPEN);
    static final Value REWARDED = Value.from(EpochPhase.REWARDED);
    static final Value CLOSED = Value.from(EpochPhase.CLOSED);

    private Rows() {}

    static Value required(Store store, Key key) {
        return requireNonNull(store.get(key), () -> "the ledger has no " + key);
    }

    static EpochPhase phase(Store state) {
        Value phase = required(state, BoundaryKeys.PHASE);
        return phase.equals(OPEN) ? EpochPhase.OPEN : phase.equals(REWARDED) ? EpochPhase.REWARDED : EpochPhase.CLOSED;
    }

    /** An absent amount is zero. */
    static BigInteger amount(@Nullable Value stored) {
        return stored == null ? BigInteger.ZERO : stored.asBigInteger();
    }

    static @Nullable Value unlessZero(BigInteger amount) {
        return amount.signum() == 0 ? null : Value.amount(amount);
    }

    static Value stake(Value pool, BigInteger stake) {
        return Value.object(ImmutableMap.of("pool", pool, "stake", Value.amount(stake)));
    }

    static Value pool(AccountId operator, List<AccountId> owners, Lovelace pledge, Lovelace cost, BigFraction margin) {
        return Value.object(ImmutableMap.of(
                "operator",
                Value.of(operator.value()),
                "owners",
                Value.list(Lists.transform(owners, owner -> Value.of(owner.value()))),
                "pledge",
                Value.amount(pledge.value()),
                "cost",
                Value.amount(cost.value()),
                "margin",
                Value.fraction(margin)));
    }

    static Value drep(long expiry, boolean expired) {
        return Value.object(ImmutableMap.of("expiry", Value.of(expiry), "expired", Value.of(expired)));
    }

    /** An object with some of its fields replaced. */
    static Value replacing(Value object, Map<String, Value> fields) {
        Map<String, Value> merged = new LinkedHashMap<>(object.asObject());
        merged.putAll(fields);
        return Value.object(merged);
    }
}
