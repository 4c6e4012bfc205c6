package dev.chainstep.model.quorum.rules;

import com.google.common.collect.Lists;
import dev.chainstep.model.Id;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.StrategyParams;
import java.util.Arrays;
import java.util.List;

/** What a client sees of the quorum model. */
final class QuorumView {
    private static final View<Operator> OPERATOR = View.all(
            View.key(QuorumKeys.STATUS, operator -> operator.status().value()),
            View.part(Operator::quorums, View.key(QuorumKeys.QUORUMS, quorums -> numbers(quorums.ascending()))),
            View.part(
                    Operator::key,
                    View.all(
                            View.key(QuorumKeys.PUBKEY, CurvePoint::value), View.key(QuorumKeys.ID, CurvePoint::hash))),
            View.key(QuorumKeys.IN_AVS, operator -> operator.isRegistered() ? Value.of(true) : null),
            View.each(Operator::shares, View.key(QuorumKeys.SHARES, shares -> shares)));

    private static final View<Quorum.Limits> LIMITS = View.all(
            View.key(QuorumKeys.MAX_OPERATORS, Quorum.Limits::maxOperators),
            View.key(QuorumKeys.KICK_BIPS_OF_OPERATOR_STAKE, Quorum.Limits::kickBipsOfOperatorStake),
            View.key(QuorumKeys.KICK_BIPS_OF_TOTAL_STAKE, Quorum.Limits::kickBipsOfTotalStake),
            View.key(QuorumKeys.MINIMUM_STAKE, Quorum.Limits::minimumStake));

    private static final View<Weighing> WEIGHING = View.all(
            View.part(
                    Weighing::strategies,
                    View.key(QuorumKeys.STRATEGIES, list -> Value.list(Lists.transform(list, StrategyParams::value)))),
            View.each(
                    Weighing::weights,
                    View.key(
                            QuorumKeys.WEIGHT,
                            weight -> Arithmetic.overflows(weight) ? QuorumKeys.OVERFLOW : Value.amount(weight))));

    private static final View<Roster> ROSTER = View.all(
            View.part(
                    Roster::members,
                    View.all(
                            View.key(QuorumKeys.OPERATORS, QuorumView::numbers),
                            View.key(QuorumKeys.OPERATOR_COUNT, members -> Value.of(members.size())))),
            View.key(QuorumKeys.TOTAL_STAKE, Roster::total),
            View.key(QuorumKeys.APK, roster -> roster.apk().value()),
            View.each(Roster::stakes, View.key(QuorumKeys.STAKE, stake -> stake.signum() == 0 ? null : stake)));

    private static final View<Quorum> QUORUM = View.all(
            View.part(Quorum::limits, LIMITS),
            View.part(Quorum::weighing, WEIGHING),
            View.part(Quorum::roster, ROSTER),
            View.key(QuorumKeys.UPDATED_AT, quorum -> quorum.updatedAt() == 0 ? null : quorum.updatedAt()));

    private static final View<Roster> PAST_ROSTER = View.all(
            View.part(Roster::members, View.key(QuorumKeys.PAST_OPERATORS, QuorumView::numbers)),
            View.key(QuorumKeys.PAST_TOTAL_STAKE, Roster::total),
            View.key(QuorumKeys.PAST_APK_HASH, QuorumView::apkHash),
            View.each(Roster::stakes, View.key(QuorumKeys.PAST_STAKE, stake -> stake)));

    private static final View<Books> PAST = View.all(
            View.each(
                    Books::operators,
                    View.part(
                            operator -> operator.key() == null ? null : operator.quorums(),
                            View.key(QuorumKeys.PAST_QUORUMS, quorums -> numbers(quorums.ascending())))),
            View.each(Books::quorums, View.part(Quorum::roster, PAST_ROSTER)));

    static final View<QuorumState> WHOLE = View.all(
            View.key(QuorumKeys.BLOCK, QuorumState::block),
            View.key(QuorumKeys.PAUSED, QuorumState::paused),
            View.key(QuorumKeys.QUORUM_COUNT, QuorumState::quorumCount),
            View.each(state -> state.books().operators(), OPERATOR),
            View.each(state -> state.books().quorums(), QUORUM),
            View.key(QuorumKeys.PAST_BLOCK, state -> state.past().lookBack()),
            View.part(QuorumState::lookedBackAt, PAST));

    private QuorumView() {}

    private static Value apkHash(Roster roster) {
        return roster.stakes().isEmpty()
                ? QuorumKeys.ZERO_APK_HASH
                : roster.apk().shortHash();
    }

    private static Value numbers(List<? extends Id> ids) {
        Value[] numbers = new Value[ids.size()];
        Arrays.setAll(numbers, i -> Value.of(ids.get(i).value()));
        return Value.list(numbers);
    }
}
