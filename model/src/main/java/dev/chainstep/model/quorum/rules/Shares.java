package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.Rejections;
import java.math.BigInteger;

/** Deposits and withdrawals. Weights follow at once; stakes do not. */
final class Shares {
    private Shares() {}

    static Answer<QuorumState> change(QuorumState state, ShareChange change) {
        Operator operator = state.operator(change.operator());
        BigInteger before = operator.sharesOf(change.strategy());
        BigInteger after = change instanceof Deposit ? before.add(change.shares()) : before.subtract(change.shares());
        if (after.signum() < 0) {
            return Answer.rejected(Rejections.INSUFFICIENT_SHARES);
        } else if (after.bitLength() > Protocol.SHARE_BITS) {
            return Answer.malformed("a share balance must stay below 2^256");
        }
        IdMap<Quorum> quorums = state.books()
                .quorums()
                .mapValues(quorum -> quorum.with(
                        quorum.weighing().withBalance(change.operator(), change.strategy(), before, after)));
        IdMap<Operator> operators =
                state.books().operators().put(change.operator(), operator.withShares(change.strategy(), after));
        return Answer.ok(state.with(new Books(operators, quorums)));
    }
}
