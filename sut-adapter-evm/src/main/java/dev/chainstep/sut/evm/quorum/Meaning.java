package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.sut.evm.Result;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a view's result is as the value of a key. */
interface Meaning {
    /** Null for an absent key. */
    @Nullable
    Value of(Result result);

    default @Nullable Value orError(Result result) {
        return result.ok() ? of(result) : QuorumKeys.ERROR;
    }

    static Value members(Result result, Map<OperatorId, byte[]> ids) {
        Map<ByteBuffer, Value> numbers = new HashMap<>();
        ids.forEach((operator, id) -> numbers.put(ByteBuffer.wrap(id), Value.of(operator.value())));
        List<Value> members = Stream.of(result.values().<byte[][]>get(0))
                .map(id -> numbers.getOrDefault(ByteBuffer.wrap(id), QuorumKeys.ERROR))
                .toList();
        return members.contains(QuorumKeys.ERROR) ? QuorumKeys.ERROR : Value.list(members);
    }

    static List<QuorumId> quorums(Result bitmap) {
        BigInteger bits = bitmap.number();
        return IntStream.range(0, bits.bitLength())
                .filter(bits::testBit)
                .mapToObj(QuorumId::new)
                .toList();
    }

    static Value status(Result result) {
        // The constants stand in the order of the contract's enum.
        OperatorStatus[] statuses = OperatorStatus.values();
        boolean known = result.number().compareTo(BigInteger.valueOf(statuses.length)) < 0;
        return known ? statuses[result.number().intValue()].value() : QuorumKeys.ERROR;
    }

    static Value integer(Result result, int position) {
        return result.ok() ? Value.from(result.number(position)) : QuorumKeys.ERROR;
    }

    static Value amount(Result result) {
        return Value.amount(result.number());
    }

    static @Nullable Value amountUnlessZero(Result result) {
        return result.number().signum() == 0 ? null : amount(result);
    }

    static Value point(Result result) {
        return Value.list(Value.amount(result.number(0)), Value.amount(result.number(1)));
    }
}
