package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.chainstep.model.Amount;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Default;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Transaction;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.List;

/** The 18 actions of the quorum system. docs/quorum.md gives their rules. */
public sealed interface QuorumOperation extends Operation {
    /** A call that only the owner, the ejector or a pauser may make. */
    sealed interface Privileged extends QuorumOperation, Transaction {
        boolean authorized();
    }

    /** A change to the parameters or strategies of one quorum. */
    sealed interface Reconfiguration extends Privileged {
        QuorumId quorum();
    }

    /** A change to one operator's balance in one strategy. */
    sealed interface ShareChange extends QuorumOperation, Transaction {
        OperatorId operator();

        StrategyId strategy();

        BigInteger shares();
    }

    /** One operator joins or leaves some quorums. */
    sealed interface MembershipChange extends QuorumOperation, Transaction {
        OperatorId operator();

        List<QuorumId> quorums();
    }

    sealed interface Registration extends MembershipChange {
        Option<Long> key();

        Proof keyProof();

        Signature signature();

        /** The secret key on offer: {@code key}, or else 2^operator. */
        default long secret() {
            return key().isDefined() ? key().get() : 1L << operator().value();
        }
    }

    sealed interface Departure extends MembershipChange {}

    /** Recorded stakes catch up with weights. */
    sealed interface StakeUpdate extends QuorumOperation, Transaction {}

    record Tick(long blocks) implements QuorumOperation, ClockOperation {
        public Tick {
            checkArgument(blocks >= 1, "blocks must be 1 or more, not %s", blocks);
            Ranges.unsigned("blocks", blocks, Protocol.SMALL_INTEGER_BITS);
        }

        @Override
        public long elapsed() {
            return blocks;
        }

        @Override
        public Tick withElapsed(long slots) {
            return new Tick(slots);
        }
    }

    /** Picks the block that the {@code past/} keys describe. */
    record LookBack(long block) implements QuorumOperation {
        public LookBack {
            checkArgument(block >= 0, "block must be 0 or more, not %s", block);
        }
    }

    record Deposit(
            OperatorId operator,
            StrategyId strategy,
            @Amount BigInteger shares) implements ShareChange {
        public Deposit {
            Ranges.unsigned("shares", shares, Protocol.SHARE_BITS);
        }
    }

    record Withdraw(
            OperatorId operator,
            StrategyId strategy,
            @Amount BigInteger shares) implements ShareChange {
        public Withdraw {
            Ranges.unsigned("shares", shares, Protocol.SHARE_BITS);
        }
    }

    record Register(
            OperatorId operator,
            List<QuorumId> quorums,
            Option<Long> key,
            @Default("valid") Proof keyProof,
            @Default("valid") Signature signature)
            implements Registration {
        public Register {
            quorums = Ranges.quorumList(quorums);
            Ranges.key(operator, key);
        }

        /** With the default key and valid proofs. */
        public Register(OperatorId operator, List<QuorumId> quorums) {
            this(operator, quorums, Option.none(), Proof.VALID, Signature.VALID);
        }
    }

    /** A registration that displaces one member of each full quorum. No {@code salt} means one that is never reused. */
    record RegisterWithChurn(
            OperatorId operator,
            List<QuorumId> quorums,
            List<Kick> kick,
            Option<Long> key,
            @Default("valid") Proof keyProof,
            @Default("valid") Signature signature,
            @Default("valid") Signature approval,
            Option<Long> salt)
            implements Registration {
        public RegisterWithChurn {
            quorums = Ranges.quorumList(quorums);
            kick = ImmutableList.copyOf(kick);
            Ranges.key(operator, key);
        }

        /** With the default key, valid proofs and a fresh salt. */
        public RegisterWithChurn(OperatorId operator, List<QuorumId> quorums, List<Kick> kick) {
            this(operator, quorums, kick, Option.none(), Proof.VALID, Signature.VALID, Signature.VALID, Option.none());
        }
    }

    record Deregister(OperatorId operator, List<QuorumId> quorums) implements Departure {
        public Deregister {
            quorums = Ranges.quorumList(quorums);
        }
    }

    record Eject(
            OperatorId operator,
            List<QuorumId> quorums,
            @Default("true") boolean authorized) implements Departure, Privileged {
        public Eject {
            quorums = Ranges.quorumList(quorums);
        }
    }

    record UpdateOperators(List<OperatorId> operators) implements StakeUpdate {
        public UpdateOperators {
            operators = ImmutableList.copyOf(operators);
        }
    }

    /** A sweep: for each quorum, all its members in ascending order. */
    record UpdateOperatorsForQuorum(List<QuorumId> quorums, List<List<OperatorId>> operators) implements StakeUpdate {
        public UpdateOperatorsForQuorum {
            quorums = Ranges.quorumList(quorums);
            operators = ImmutableList.copyOf(Lists.transform(operators, ImmutableList::copyOf));
        }
    }

    record CreateQuorum(
            long maxOperators,
            int kickBipsOfOperatorStake,
            int kickBipsOfTotalStake,
            @Amount BigInteger minimumStake,
            List<StrategyParams> strategies,
            @Default("true") boolean authorized)
            implements Privileged {
        public CreateQuorum {
            Ranges.operatorSet(maxOperators, kickBipsOfOperatorStake, kickBipsOfTotalStake);
            Ranges.unsigned("minimumStake", minimumStake, Protocol.STAKE_BITS);
            strategies = ImmutableList.copyOf(strategies);
        }
    }

    record SetOperatorSetParams(
            QuorumId quorum,
            long maxOperators,
            int kickBipsOfOperatorStake,
            int kickBipsOfTotalStake,
            @Default("true") boolean authorized)
            implements Reconfiguration {
        public SetOperatorSetParams {
            Ranges.operatorSet(maxOperators, kickBipsOfOperatorStake, kickBipsOfTotalStake);
        }
    }

    record SetMinimumStake(
            QuorumId quorum,
            @Amount BigInteger minimumStake,
            @Default("true") boolean authorized) implements Reconfiguration {
        public SetMinimumStake {
            Ranges.unsigned("minimumStake", minimumStake, Protocol.STAKE_BITS);
        }
    }

    record AddStrategies(
            QuorumId quorum,
            List<StrategyParams> strategies,
            @Default("true") boolean authorized) implements Reconfiguration {
        public AddStrategies {
            strategies = ImmutableList.copyOf(strategies);
        }
    }

    record RemoveStrategies(
            QuorumId quorum,
            List<Long> indices,
            @Default("true") boolean authorized) implements Reconfiguration {
        public RemoveStrategies {
            indices = Ranges.indexList(indices);
        }
    }

    record ModifyStrategies(
            QuorumId quorum,
            List<Long> indices,
            @Amount List<BigInteger> multipliers,
            @Default("true") boolean authorized)
            implements Reconfiguration {
        public ModifyStrategies {
            indices = Ranges.indexList(indices);
            multipliers = ImmutableList.copyOf(multipliers);
            multipliers.forEach(multiplier -> Ranges.unsigned("a multiplier", multiplier, Protocol.STAKE_BITS));
        }
    }

    /** Sets the pause flags to {@code flags}, which may only add bits. */
    record Pause(int flags, @Default("true") boolean authorized) implements Privileged {
        public Pause {
            Ranges.flags(flags);
        }
    }

    /** Sets the pause flags to {@code flags}, which may only clear bits. */
    record Unpause(int flags, @Default("true") boolean authorized) implements Privileged {
        public Unpause {
            Ranges.flags(flags);
        }
    }
}
