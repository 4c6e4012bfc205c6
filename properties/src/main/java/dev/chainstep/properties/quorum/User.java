package dev.chainstep.properties.quorum;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.Deregister;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.Signature;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.model.quorum.rules.Weighing;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.quorum.actions.Calls;
import dev.chainstep.properties.quorum.actions.Numbers;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * An operator in a scenario, of either {@linkplain SetUp.Users type}. The SUT must accept each of its calls. If the
 * model itself rejects one, as an amended model may, the scenario is given up and counts as unchecked.
 */
public final class User {

    private final Flow<QuorumState> flow;
    private final OperatorId id;
    private final boolean alternative;

    /** Draws the type. */
    public User(Flow<QuorumState> flow, OperatorId id) {
        this.flow = flow;
        this.id = id;
        alternative = SetUp.USERS.anew(flow.draw()) == SetUp.Users.ALTERNATIVE;
    }

    /** An operator that has never registered, with shares enough for every quorum's minimum. */
    public static User newcomer(Flow<QuorumState> flow) {
        Optional<OperatorId> unused = LongStream.range(0, flow.state().config().operators())
                .mapToObj(OperatorId::new)
                .filter(id -> flow.state().operator(id).key() == null)
                .findFirst();
        flow.assume(unused.isPresent() && flow.state().quorumCount() > 0);
        return funded(flow, unused.orElseThrow());
    }

    public static List<QuorumId> allQuorums(Flow<QuorumState> flow) {
        return LongStream.range(0, flow.state().quorumCount())
                .mapToObj(QuorumId::new)
                .toList();
    }

    static User funded(Flow<QuorumState> flow, OperatorId id) {
        User user = new User(flow, id);
        if (Opening.isOriginal(flow.draw())) {
            user.depositEverywhere();
        } else {
            user.tickIfAlternative();
            allQuorums(flow).forEach(user::qualifyFor);
        }
        return user;
    }

    public OperatorId id() {
        return id;
    }

    /** The quorums that it is in, ascending. */
    public List<QuorumId> quorums() {
        return flow.state().operator(id).quorums().ascending();
    }

    /** The quorums that it is not in, ascending. */
    public List<QuorumId> otherQuorums() {
        return allQuorums(flow).stream()
                .filter(quorum -> !flow.state().isMember(id, quorum))
                .toList();
    }

    @CanIgnoreReturnValue
    public User register(List<QuorumId> quorums) {
        tickIfAlternative();
        return call(registration(quorums));
    }

    @CanIgnoreReturnValue
    public User registerAll() {
        return register(otherQuorums());
    }

    /**
     * Joins all its other quorums in one call, displacing a random member of each that is full. It first deposits what
     * that takes.
     *
     * @return who was displaced from where
     */
    @CanIgnoreReturnValue
    public List<Kick> churnAll() {
        tickIfAlternative();
        List<QuorumId> quorums = otherQuorums();
        List<Kick> kicks = new ArrayList<>();
        for (QuorumId joined : quorums) {
            Quorum quorum = flow.state().quorum(joined);
            OperatorId target = quorum.hasRoom() || quorum.size() == 0
                    ? null
                    : flow.draw().oneOf(quorum.roster().members());
            kicks.add(new Kick(joined, target));
            if (target != null) {
                weighAtLeast(joined, Calls.weightToDisplace(quorum, target));
            }
        }
        call(new RegisterWithChurn(
                id,
                quorums,
                kicks,
                Calls.freeKey(flow.state(), id),
                Proof.VALID,
                Signature.VALID,
                Signature.VALID,
                Option.none()));
        return kicks.stream().filter(kick -> kick.operator() != null).toList();
    }

    /** Does nothing for an empty list. */
    @CanIgnoreReturnValue
    public User deregister(List<QuorumId> quorums) {
        if (quorums.isEmpty()) {
            return this;
        }
        tickIfAlternative();
        return call(alternative ? new Eject(id, quorums, true) : new Deregister(id, quorums));
    }

    @CanIgnoreReturnValue
    public User deregisterAll() {
        return deregister(quorums());
    }

    /** Deposits in every strategy. */
    @CanIgnoreReturnValue
    public User depositEverywhere() {
        tickIfAlternative();
        for (int strategy = 0; strategy < flow.state().config().strategies(); strategy++) {
            call(new Deposit(
                    id, new StrategyId(strategy), Numbers.of(flow.draw()).shares(flow.draw())));
        }
        return this;
    }

    @CanIgnoreReturnValue
    public User withdrawEverything() {
        tickIfAlternative();
        flow.state()
                .operator(id)
                .shares()
                .forEach(balance -> call(new Withdraw(id, new StrategyId(balance.id()), balance.value())));
        return this;
    }

    @CanIgnoreReturnValue
    public User updateStakes() {
        tickIfAlternative();
        if (!alternative) {
            return call(new UpdateOperators(List.of(id)));
        }
        List<QuorumId> quorums = allQuorums(flow);
        return call(new UpdateOperatorsForQuorum(
                quorums, Lists.transform(quorums, quorum -> Calls.ascendingMembers(flow.state(), quorum))));
    }

    /** Near the limits a registration may overflow, and the trace is no worse for that. */
    void tryToRegister(List<QuorumId> quorums) {
        if (!quorums.isEmpty()) {
            tickIfAlternative();
            flow.perform(registration(quorums));
        }
    }

    private Register registration(List<QuorumId> quorums) {
        return new Register(id, quorums, Calls.freeKey(flow.state(), id), Proof.VALID, Signature.VALID);
    }

    private void qualifyFor(QuorumId joined) {
        Quorum quorum = flow.state().quorum(joined);
        BigInteger minimum = quorum.limits().minimumStake();
        if (quorum.weighing().weightOf(id).compareTo(minimum.max(BigInteger.ONE)) < 0) {
            // Below 2^88, so that a quorum's total has room for all its seats.
            BigInteger margin = Numbers.of(flow.draw()).shares(flow.draw());
            weighAtLeast(
                    joined,
                    minimum.add(
                            flow.draw().oneIn(6)
                                    ? BigInteger.ZERO
                                    : margin.shiftRight(Math.max(0, margin.bitLength() - 88))));
        }
    }

    private void weighAtLeast(QuorumId quorum, BigInteger goal) {
        Weighing weighing = flow.state().quorum(quorum).weighing();
        if (weighing.weightOf(id).compareTo(goal) < 0 && !weighing.strategies().isEmpty()) {
            flow.perform(Calls.reweigh(
                    flow.state(),
                    id,
                    quorum,
                    Collections.max(weighing.strategies(), Comparator.comparing(StrategyParams::multiplier)),
                    goal));
        }
    }

    private void tickIfAlternative() {
        if (alternative) {
            flow.perform(new Tick(1));
        }
    }

    @CanIgnoreReturnValue
    private User call(Operation operation) {
        flow.assume(flow.perform(operation).isOk());
        // Asking for the reply would keep the next request from being sent ahead.
        flow.expect(
                flow.comparesWithModel() || flow.observed().accepted(),
                () -> "The SUT refused " + operation + ": " + flow.observed().outcome() + ".");
        return this;
    }
}
