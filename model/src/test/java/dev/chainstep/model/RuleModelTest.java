package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RuleModelTest {
    private record Config(long start) {}

    private record Add(long amount) implements Operation {}

    private record Reset() implements Operation {}

    private static final RuleModel<Config, Long> COUNTER = RuleModel.named("counter", Config.class, Config::start)
            .withRule(Add.class, (count, add) -> Answer.ok(count + add.amount()))
            .withKeys(View.key("count", count -> count));

    @Test
    void eachOperationGoesToItsRule() {
        Model<Config, Long> model = COUNTER.withRule(Reset.class, (count, reset) -> Answer.rejected("never"));
        assertThat(model.operationsByName().keySet()).containsExactly("add", "reset");
        assertThat(model.apply(model.initial(new Config(2)), new Add(3))).isEqualTo(Answer.ok(5L));
        assertThat(model.apply(2L, new Reset())).isEqualTo(Answer.rejected("never"));
        assertThat(model.view().observe(5L)).hasToString("{count: 5}");
    }

    @Test
    void aMissingOrSecondRuleIsAnError() {
        assertThatThrownBy(() -> COUNTER.apply(0L, new Reset())).hasMessageContaining("no rule");
        assertThatThrownBy(() -> COUNTER.withRule(Add.class, (count, add) -> Answer.ok(count)))
                .hasMessageContaining("already has a rule");
    }
}
