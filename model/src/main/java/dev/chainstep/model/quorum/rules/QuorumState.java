package dev.chainstep.model.quorum.rules;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The state of the quorum model.
 *
 * @param keyOwners the operators that have a key, by their secrets
 * @param usedSalts those of accepted churn approvals
 */
public record QuorumState(
        QuorumConfig config,
        long block,
        int paused,
        Books books,
        IdMap<OperatorId> keyOwners,
        io.vavr.collection.Set<Long> usedSalts,
        Past past) {

    static QuorumState genesis(QuorumConfig config) {
        IdMap<Operator> operators = IdMap.empty();
        for (int number = 0; number < config.operators(); number++) {
            operators = operators.put(number, Operator.UNKNOWN);
        }
        return new QuorumState(
                config,
                Protocol.FIRST_BLOCK,
                0,
                new Books(operators, IdMap.empty()),
                IdMap.empty(),
                io.vavr.collection.HashSet.empty(),
                Past.NONE);
    }

    /** An operator within the config. */
    public Operator operator(OperatorId id) {
        return requireNonNull(books.operators().get(id));
    }

    /** A quorum that {@link #exists}. */
    public Quorum quorum(QuorumId id) {
        return requireNonNull(books.quorums().get(id));
    }

    public int quorumCount() {
        return books.quorums().size();
    }

    public boolean exists(QuorumId id) {
        return id.value() < quorumCount();
    }

    public boolean isMember(OperatorId operator, QuorumId quorum) {
        return operator(operator).quorums().contains(quorum);
    }

    public boolean isPaused(int flag) {
        return (paused & flag) != 0;
    }

    /** What the {@code past/} keys describe: from the current block on, that is the present. */
    @Nullable
    Books lookedBackAt() {
        Long lookBack = past.lookBack();
        return lookBack == null ? null : lookBack >= block ? books : past.at(lookBack);
    }

    QuorumState with(OperatorId id, Operator operator) {
        return with(new Books(books.operators().put(id, operator), books.quorums()));
    }

    QuorumState with(QuorumId id, Quorum quorum) {
        return with(new Books(books.operators(), books.quorums().put(id, quorum)));
    }

    QuorumState with(Books changed) {
        return new QuorumState(config, block, paused, changed, keyOwners, usedSalts, past);
    }

    QuorumState withKey(OperatorId id, long secret) {
        return new QuorumState(config, block, paused, books, keyOwners.put(secret, id), usedSalts, past)
                .with(id, operator(id).withKey(CurvePoint.ofSecret(BigInteger.valueOf(secret))));
    }

    QuorumState withSaltUsed(long salt) {
        return new QuorumState(config, block, paused, books, keyOwners, usedSalts.add(salt), past);
    }

    QuorumState withPaused(int flags) {
        return new QuorumState(config, block, flags, books, keyOwners, usedSalts, past);
    }

    QuorumState after(long blocks) {
        return new QuorumState(config, block + blocks, paused, books, keyOwners, usedSalts, past.closing(block, books));
    }

    QuorumState lookingAt(long lookBack) {
        return new QuorumState(config, block, paused, books, keyOwners, usedSalts, past.lookingAt(lookBack));
    }
}
