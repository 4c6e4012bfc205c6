package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.quorum.Rejections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An operation part of the way through its checks: the state so far, or the first reason for rejection. */
record Attempt(QuorumState state, Outcome outcome) {
    static Attempt from(QuorumState state) {
        return new Attempt(state, Outcome.OK);
    }

    static Attempt rejected(QuorumState state, Outcome reason) {
        return new Attempt(state, reason);
    }

    /** Rejects while a pause flag is set. */
    static Attempt gate(QuorumState state, int flag) {
        return from(state).rejectIf(state.isPaused(flag), Rejections.PAUSED);
    }

    Attempt rejectIf(boolean condition, Outcome reason) {
        return condition && isOk() ? rejected(state, reason) : this;
    }

    Attempt rejectWhen(Predicate<QuorumState> condition, Outcome reason) {
        return rejectIf(isOk() && condition.test(state), reason);
    }

    Attempt then(Function<QuorumState, Attempt> rule) {
        return isOk() ? rule.apply(state) : this;
    }

    Attempt change(UnaryOperator<QuorumState> effect) {
        return isOk() ? from(effect.apply(state)) : this;
    }

    <T> Attempt inTurn(List<T> items, BiFunction<QuorumState, T, Attempt> rule) {
        return inTurn(items.size(), (current, position) -> rule.apply(current, items.get(position)));
    }

    /** Applies a rule at each position from 0, until one rejects. */
    Attempt inTurn(int positions, BiFunction<QuorumState, Integer, Attempt> rule) {
        Attempt attempt = this;
        for (int position = 0; position < positions && attempt.isOk(); position++) {
            attempt = rule.apply(attempt.state, position);
        }
        return attempt;
    }

    Answer<QuorumState> answer() {
        return isOk() ? Answer.ok(state) : Answer.rejected(outcome);
    }

    private boolean isOk() {
        return outcome == Outcome.OK;
    }
}
