package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Which view functions give the {@code past/} keys. */
final class PastViews {
    private final Middleware contracts;
    private final Map<OperatorId, byte[]> ids;
    private final Parts reads;

    private final long at;

    /** Queues reads of what was true at the end of the node's block {@code at}. */
    PastViews(Middleware contracts, Map<OperatorId, byte[]> ids, Parts reads, long at) {
        this.contracts = contracts;
        this.ids = ids;
        this.reads = reads;

        this.at = at;
    }

    void standing(OperatorId operator) {
        byte[] id = ids.get(operator);
        if (id != null) {
            record(
                    QuorumKeys.PAST_QUORUMS.key(operator),
                    Call.to(contracts.coordinator(), Abi.BITMAP_INDEX, at, new byte[][] {id}),
                    index -> Call.to(contracts.coordinator(), Abi.BITMAP_AT, id, at, index),
                    result -> Value.from(Meaning.quorums(result)));
        }
    }

    void membership(QuorumId quorum) {
        byte[] asList = Abi.bytes(List.of(quorum));
        reads.add(
                Call.to(contracts.indexRegistry(), Abi.MEMBERS_AT, Abi.uint8(quorum), at),
                result -> reads.put(
                        QuorumKeys.PAST_OPERATORS.key(quorum), result.ok() ? Meaning.members(result, ids) : null));
        record(
                QuorumKeys.PAST_TOTAL_STAKE.key(quorum),
                Call.to(contracts.stakeRegistry(), Abi.TOTAL_INDEX, at, asList),
                index -> Call.to(contracts.stakeRegistry(), Abi.TOTAL_AT, Abi.uint8(quorum), at, index),
                Meaning::amount);
        record(
                QuorumKeys.PAST_APK_HASH.key(quorum),
                Call.to(contracts.keyRegistry(), Abi.APK_INDEX, asList, BigInteger.valueOf(at)),
                index -> Call.to(contracts.keyRegistry(), Abi.APK_HASH_AT, Abi.uint8(quorum), at, index),
                result -> Value.of(Hex.of(result.bytes())));
    }

    void stake(QuorumId quorum, OperatorId operator) {
        byte[] id = ids.get(operator);
        if (id != null) {
            record(
                    QuorumKeys.PAST_STAKE.key(quorum, operator),
                    Call.to(contracts.stakeRegistry(), Abi.STAKE_INDEX, id, Abi.uint8(quorum), at),
                    index -> Call.to(contracts.stakeRegistry(), Abi.STAKE_AT, Abi.uint8(quorum), at, id, index),
                    Meaning::amount);
        }
    }

    /** Finds a record's index, where a revert means that there is none, and then reads the record. */
    private void record(Key key, Call find, Function<BigInteger, Call> read, Meaning meaning) {
        reads.add(find, found -> {
            if (!found.ok()) {
                reads.put(key, null);
                return;
            }
            BigInteger[] indices =
                    found.values().get(0) instanceof BigInteger[] list ? list : new BigInteger[] {found.number()};
            if (indices.length == 1) {
                reads.add(read.apply(indices[0]), result -> reads.put(key, meaning.orError(result)));
            } else {
                reads.put(key, QuorumKeys.ERROR);
            }
        });
    }
}
