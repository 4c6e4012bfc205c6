package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AmendedModelTest {
    private record Config(long credit) {}

    private record Add(long amount) implements Operation {}

    private record TopUp() implements Operation {}

    private static final class Counter implements Model<Config, Long> {
        @Override
        public String name() {
            return "counter";
        }

        @Override
        public Class<Config> configType() {
            return Config.class;
        }

        @Override
        public List<Class<? extends Operation>> operations() {
            return List.of(Add.class);
        }

        @Override
        public Long initial(Config config) {
            return 0L;
        }

        @Override
        public Answer<Long> apply(Long count, Operation operation) {
            long amount = ((Add) operation).amount();
            return amount > 0 ? Answer.ok(count + amount) : Answer.rejected("not-positive");
        }

        @Override
        public View<Long> view() {
            return View.key("count", count -> count);
        }
    }

    private static final AmendedModel<Config, Long, Long> PAID = AmendedModel.derive(
                    "paid", new Counter(), Config::credit)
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
