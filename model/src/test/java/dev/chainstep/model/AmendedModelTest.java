package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AmendedModelTest {
    private record Config(long credit) {}

    private record Add(long amount) implements Operation {}

    private record TopUp() implements Operation {}

    private static final Model<Config, Long> COUNTER = RuleModel.named("counter", Config.class, config -> 0L)
            .withRule(
                    Add.class,
                    (count, add) ->
                            add.amount() > 0 ? Answer.ok(count + add.amount()) : Answer.rejected("not-positive"))
            .withKeys(View.key("count", count -> count));

    private static final AmendedModel<Config, Long, Long> PAID = AmendedModel.derive("paid", COUNTER, Config::credit)
            .withRule(
                    Add.class,
                    (state, add, original) -> state.extra() == 0
                            ? Answer.rejected("no-credit")
                            : original.get().whenOk(next -> next.withExtra(next.extra() - 1)))
            .withRule(TopUp.class, (state, topUp, none) -> Answer.ok(state.withExtra(state.extra() + 1)))
            .withKeys(View.key("credit", credit -> credit));

    @Test
    void aWrappedRuleMayRefuseOrExtendTheOriginal() {
        assertThat(PAID.apply(new Amended<>(0L, 1L), new Add(5))).isEqualTo(Answer.ok(new Amended<>(5L, 0L)));
        assertThat(PAID.apply(new Amended<>(0L, 1L), new Add(0))).isEqualTo(Answer.rejected("not-positive"));
        assertThat(PAID.apply(new Amended<>(0L, 0L), new Add(5))).isEqualTo(Answer.rejected("no-credit"));
    }

    @Test
    void aNewOperationAndNewKeysJoinTheOld() {
        assertThat(PAID.operationsByName().keySet()).containsExactly("add", "topUp");
        assertThat(PAID.apply(new Amended<>(0L, 0L), new TopUp())).isEqualTo(Answer.ok(new Amended<>(0L, 1L)));
        assertThat(PAID.view().observe(PAID.initial(new Config(3)))).hasToString("{count: 0, credit: 3}");
    }
}
