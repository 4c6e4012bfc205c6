package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AnswerTest {
    @Test
    void mapChangesEveryNextStateAndWhenOkOnlyTheAccepted() {
        Answer<Integer> answer =
                Answer.anyOf(Answer.ok(1).returning("id"), Answer.rejected("fee", 2), Answer.rejected("no"));
        assertThat(answer.map(n -> -n))
                .isEqualTo(
                        Answer.anyOf(Answer.ok(-1).returning("id"), Answer.rejected("fee", -2), Answer.rejected("no")));
        assertThat(answer.whenOk(n -> -n))
                .isEqualTo(
                        Answer.anyOf(Answer.ok(-1).returning("id"), Answer.rejected("fee", 2), Answer.rejected("no")));
    }

    @Test
    void anAwaitedResultReachesTheMappedState() {
        Answer<Long> answer = Answer.okWithResult(Value::asLong).whenOk(n -> n + 1);
        assertThat(((Answer.Awaiting<Long>) answer).next().apply(Value.of(4))).isEqualTo(5);
    }

    @Test
    void aRejectionWithoutAReasonMatchesAnyReasonButNotOk() {
        assertThat(Outcome.REJECTED.matches(new Outcome("late"))).isTrue();
        assertThat(Outcome.REJECTED.matches(Outcome.OK)).isFalse();
        assertThat(new Outcome("early").matches(new Outcome("late"))).isFalse();
    }
}
