package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.Signature;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The arguments of one call. */
final class Choices {
    private static final int SEARCH_TRIES = 6;

    final QuorumState state;
    final Draw draw;
    final Focus focus;
    private final boolean careless;

    Choices(QuorumState state, Draw draw) {
        this.state = state;
        this.draw = draw;
        focus = draw.once(Focus.OF_TRACE);
        careless = draw.percent(focus.carelessness);
    }

    /** Whether to get this argument wrong. A careless call may slip several times, which tests the order of checks. */
    boolean slips() {
        return careless && draw.oneIn(3);
    }

    /** Like {@link #slips}, for an argument whose check comes early and would hide the others. */
    boolean slipsRarely() {
        return careless && draw.oneIn(8);
    }

    Numbers numbers() {
        return Numbers.of(draw);
    }

    boolean authorized() {
        return !slipsRarely();
    }

    Signature signature() {
        return slipsRarely() ? draw.among(Signature.FORGED, Signature.EXPIRED) : Signature.VALID;
    }

    Proof proof() {
        return slipsRarely() ? Proof.FORGED : Proof.VALID;
    }

    /** The amount, or one less or more. */
    BigInteger near(BigInteger amount) {
        return amount.add(BigInteger.valueOf(draw.among(-1, 0, 0, 1))).max(BigInteger.ZERO);
    }

    OperatorId anyOperator() {
        return new OperatorId(draw.below(state.config().operators()));
    }

    OperatorId operator() {
        return operator(any -> true);
    }

    /** One that suits, if a few tries find any. It becomes the focus. */
    OperatorId operator(Predicate<OperatorId> suits) {
        OperatorId operator = draw.oneIn(2) ? focus.operator : anyOperator();
        for (int tries = 0; tries < SEARCH_TRIES && !suits.test(operator); tries++) {
            operator = anyOperator();
        }
        focus.operator = operator;
        return operator;
    }

    StrategyId anyStrategy() {
        return new StrategyId(draw.below(state.config().strategies()));
    }

    /** One that exists, as some must. It becomes the focus. */
    QuorumId quorum() {
        if (draw.oneIn(2) || !state.exists(focus.quorum)) {
            // The newest quorum sits at the edge of every bitmap and table.
            focus.quorum = new QuorumId(draw.oneIn(8) ? state.quorumCount() - 1 : draw.below(state.quorumCount()));
        }
        return focus.quorum;
    }

    /** The quorum to name in a call that is meant for this one. */
    QuorumId naming(QuorumId meant) {
        return slipsRarely() ? unknownQuorum() : meant;
    }

    List<QuorumId> quorumsWhere(Predicate<QuorumId> condition) {
        List<QuorumId> matching = new ArrayList<>();
        for (int number = 0; number < state.quorumCount(); number++) {
            QuorumId quorum = new QuorumId(number);
            if (condition.test(quorum)) {
                matching.add(quorum);
            }
        }
        return matching;
    }

    /** One, some or all of the candidates; any one quorum if there are none. */
    List<QuorumId> someOf(List<QuorumId> candidates) {
        if (candidates.isEmpty()) {
            return List.of(quorum());
        }
        List<QuorumId> some = draw.oneIn(3) ? candidates : draw.oneIn(2) ? draw.someOf(candidates, 50) : List.of();
        if (some.isEmpty()) {
            focus.quorum = candidates.contains(focus.quorum) && !draw.oneIn(3) ? focus.quorum : draw.oneOf(candidates);
            return List.of(focus.quorum);
        }
        return some;
    }

    /** The list to send for these quorums: mostly the same, but a slip reorders, repeats, empties or extends it. */
    List<QuorumId> listing(List<QuorumId> meant) {
        if (!slips()) {
            return meant;
        }
        List<QuorumId> list = new ArrayList<>(meant);
        switch (draw.below(6)) {
            case 0 -> list.clear();
            case 1 -> list.add(draw.below(list.size() + 1), draw.oneIn(4) ? unknownQuorum() : quorum());
            case 2 -> list.add(unknownQuorum());
            case 3 -> Collections.reverse(list);
            default -> {
                list.add(quorum());
                list = list.stream()
                        .distinct()
                        .sorted(Comparator.comparingLong(QuorumId::value))
                        .toList();
            }
        }
        return list;
    }

    /** The list, or by a slip one that is an item shorter or longer. */
    <T> List<T> sized(List<T> meant, Supplier<T> extra) {
        if (!slipsRarely()) {
            return meant;
        }
        List<T> list = new ArrayList<>(meant);
        if (list.isEmpty() || draw.oneIn(2)) {
            list.add(extra.get());
        } else {
            list.remove(draw.below(list.size()));
        }
        return list;
    }

    /** The secret key for a registration; mostly the default. */
    Option<Long> key(OperatorId operator) {
        if (slipsRarely()) {
            return Option.some(
                    state.keyOwners().isEmpty() || draw.oneIn(2)
                            ? 0
                            : draw.oneOf(state.keyOwners()).id());
        } else if (draw.oneIn(10)) {
            // Small keys can equal an apk, which takes a doubling to add.
            return Option.some(draw.oneIn(8) ? (1L << Protocol.SMALL_INTEGER_BITS) - 1 : draw.between(1L, 7L));
        }
        return Calls.freeKey(state, operator);
    }

    private QuorumId unknownQuorum() {
        return new QuorumId(draw.oneIn(4) ? draw.among(Protocol.MAX_QUORUMS, QuorumId.HIGHEST) : state.quorumCount());
    }
}
