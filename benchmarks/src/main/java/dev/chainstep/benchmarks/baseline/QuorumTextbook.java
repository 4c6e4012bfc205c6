package dev.chainstep.benchmarks.baseline;

import static net.jqwik.api.Combinators.combine;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.Signature;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.model.quorum.rules.QuorumState;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** All 18 actions, on quorums that exist; operators join where they are not members, and leave where they are. */
public final class QuorumTextbook extends Textbook<QuorumConfig, QuorumState> {
    private static final int MOST_QUORUMS = 4;

    public QuorumTextbook() {
        action(8, state -> between(1, 3).map(QuorumOperation.Tick::new));
        action(4, state -> between(0, state.block() + 1).map(QuorumOperation.LookBack::new));
        action(
                20,
                state -> combine(operators(state), strategies(state), amounts()).as(QuorumOperation.Deposit::new));
        action(
                6,
                state -> combine(operators(state), strategies(state))
                        .flatAs((operator, strategy) -> Arbitraries.bigIntegers()
                                .between(
                                        BigInteger.ZERO,
                                        state.operator(operator)
                                                .sharesOf(strategy)
                                                .add(BigInteger.ONE))
                                .map(shares -> new QuorumOperation.Withdraw(operator, strategy, shares))));
        action(
                6,
                state -> state.quorumCount() < MOST_QUORUMS,
                state -> combine(between(1, 4), operatorBips(), totalBips(), minimums(), weights(state), mostlyTrue())
                        .as(QuorumOperation.CreateQuorum::new));
        membership(
                16,
                false,
                (state, operator, quorums) -> combine(
                                mostly(Arbitraries.just(Proof.VALID), Arbitraries.of(Proof.class)), signatures())
                        .as((proof, signature) ->
                                new QuorumOperation.Register(operator, quorums, Option.none(), proof, signature)));
        membership(12, false, QuorumTextbook::churns);
        membership(
                5,
                true,
                (state, operator, quorums) -> Arbitraries.just(new QuorumOperation.Deregister(operator, quorums)));
        membership(
                3,
                true,
                (state, operator, quorums) ->
                        mostlyTrue().map(authorized -> new QuorumOperation.Eject(operator, quorums, authorized)));
        action(6, state -> operators(state).list().ofMaxSize(4).map(QuorumOperation.UpdateOperators::new));
        action(
                6,
                state -> state.quorumCount() > 0,
                state -> someOf(quorums(state))
                        .map(swept -> new QuorumOperation.UpdateOperatorsForQuorum(
                                swept,
                                swept.stream()
                                        .map(quorum -> members(state, quorum))
                                        .toList())));
        governance();
    }

    private void governance() {
        actionOn(
                2,
                QuorumTextbook::quorums,
                (state, quorum) -> combine(
                                Arbitraries.just(quorum), between(1, 4), operatorBips(), totalBips(), mostlyTrue())
                        .as(QuorumOperation.SetOperatorSetParams::new));
        actionOn(
                2,
                QuorumTextbook::quorums,
                (state, quorum) -> combine(Arbitraries.just(quorum), minimums(), mostlyTrue())
                        .as(QuorumOperation.SetMinimumStake::new));
        actionOn(
                2,
                QuorumTextbook::quorums,
                (state, quorum) -> combine(Arbitraries.just(quorum), weights(state), mostlyTrue())
                        .as(QuorumOperation.AddStrategies::new));
        actionOn(
                1,
                QuorumTextbook::quorums,
                (state, quorum) -> combine(
                                Arbitraries.just(quorum),
                                indices(state, quorum).list().ofMaxSize(2),
                                mostlyTrue())
                        .as(QuorumOperation.RemoveStrategies::new));
        actionOn(
                2,
                QuorumTextbook::quorums,
                (state, quorum) -> combine(
                                Arbitraries.just(quorum),
                                indices(state, quorum).map(List::of),
                                multipliers().map(List::of),
                                mostlyTrue())
                        .as(QuorumOperation.ModifyStrategies::new));
        action(
                1,
                state -> combine(Arbitraries.integers().between(0, 7), mostlyTrue())
                        .as(QuorumOperation.Pause::new));
        action(
                10,
                state -> state.paused() != 0,
                state -> mostlyTrue().map(authorized -> new QuorumOperation.Unpause(0, authorized)));
    }

    @Override
    Arbitrary<QuorumConfig> configs() {
        return combine(
                        Arbitraries.integers().between(2, 8),
                        Arbitraries.integers().between(1, 3))
                .as(QuorumConfig::new);
    }

    /** An operator and some of the quorums that it is in, or is not in; with none such, any, which is rejected. */
    private void membership(
            int weight,
            boolean member,
            io.vavr.Function3<QuorumState, OperatorId, List<QuorumId>, Arbitrary<? extends Operation>> operations) {
        action(
                weight,
                state -> state.quorumCount() > 0,
                state -> operators(state).flatMap(operator -> {
                    List<QuorumId> fitting = quorums(state).stream()
                            .filter(quorum -> state.isMember(operator, quorum) == member)
                            .toList();
                    return someOf(fitting.isEmpty() ? quorums(state) : fitting)
                            .flatMap(chosen -> operations.apply(state, operator, chosen));
                }));
    }

    private static Arbitrary<Operation> churns(QuorumState state, OperatorId operator, List<QuorumId> quorums) {
        List<Arbitrary<Kick>> kicks = quorums.stream()
                .map(quorum -> {
                    List<OperatorId> members = members(state, quorum);
                    return (members.isEmpty() ? operators(state) : Arbitraries.of(members))
                            .map(target -> new Kick(quorum, target));
                })
                .toList();
        return combine(combine(kicks).as(List::copyOf), signatures(), between(0, 50))
                .as((kick, approval, salt) -> new QuorumOperation.RegisterWithChurn(
                        operator,
                        quorums,
                        kick,
                        Option.none(),
                        Proof.VALID,
                        Signature.VALID,
                        approval,
                        Option.of(salt)));
    }

    private static List<OperatorId> members(QuorumState state, QuorumId quorum) {
        return ImmutableList.sortedCopyOf(
                Comparator.comparingLong(OperatorId::value),
                state.quorum(quorum).roster().members());
    }

    private static List<QuorumId> quorums(QuorumState state) {
        return LongStream.range(0, state.quorumCount()).mapToObj(QuorumId::new).toList();
    }

    private static Arbitrary<List<QuorumId>> someOf(List<QuorumId> quorums) {
        return Arbitraries.of(quorums)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(drawn -> quorums.stream().filter(drawn::contains).toList());
    }

    private static Arbitrary<OperatorId> operators(QuorumState state) {
        return between(0, state.config().operators() - 1L).map(OperatorId::new);
    }

    private static Arbitrary<StrategyId> strategies(QuorumState state) {
        return between(0, state.config().strategies() - 1L).map(StrategyId::new);
    }

    private static Arbitrary<List<StrategyParams>> weights(QuorumState state) {
        return combine(strategies(state), multipliers())
                .as(StrategyParams::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(2);
    }

    private static Arbitrary<Long> indices(QuorumState state, QuorumId quorum) {
        return between(0, state.quorum(quorum).weighing().strategies().size());
    }

    private static Arbitrary<BigInteger> multipliers() {
        return between(1, 20)
                .map(tenths -> Protocol.UNIT_MULTIPLIER
                        .multiply(BigInteger.valueOf(tenths))
                        .divide(BigInteger.TEN));
    }

    private static Arbitrary<BigInteger> amounts() {
        return mostly(
                between(0, 100).map(BigInteger::valueOf),
                Arbitraries.bigIntegers().between(BigInteger.ZERO, BigInteger.TWO.pow(Protocol.STAKE_BITS)));
    }

    private static Arbitrary<BigInteger> minimums() {
        return between(0, 30).map(BigInteger::valueOf);
    }

    private static Arbitrary<Integer> operatorBips() {
        return Arbitraries.of(10_000, 11_000, 15_000, 20_000);
    }

    private static Arbitrary<Integer> totalBips() {
        return Arbitraries.of(1_000, 2_500, 5_000, 10_000);
    }

    private static Arbitrary<Signature> signatures() {
        return mostly(Arbitraries.just(Signature.VALID), Arbitraries.of(Signature.class));
    }
}
