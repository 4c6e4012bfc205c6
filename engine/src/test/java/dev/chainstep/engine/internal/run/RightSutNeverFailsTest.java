package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.Counter.traces;
import static dev.chainstep.engine.internal.run.SearchTest.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.engine.internal.run.Counter.Add;
import dev.chainstep.engine.internal.run.Counter.Config;
import dev.chainstep.engine.internal.run.Counter.Node;
import dev.chainstep.engine.internal.run.Counter.Take;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFactory;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RightSutNeverFailsTest {
    @Test
    void answersThatDifferOnlyLaterAreAllKeptEvenAcrossRollbacks() {
        record Hidden(long total, boolean frozen) {}
        RuleModel<Config, Hidden> model = RuleModel.named("counter", Config.class, config -> new Hidden(0, false))
                .withRule(
                        Add.class,
                        (state, add) -> Answer.anyOf(
                                Answer.ok(new Hidden(state.total + add.amount(), true)),
                                Answer.ok(new Hidden(state.total + add.amount(), false))))
                .withRule(
                        Take.class,
                        (state, take) -> state.frozen
                                ? Answer.rejected("frozen")
                                : take.amount() > state.total
                                        ? Answer.rejected("short")
                                        : Answer.ok(new Hidden(state.total - take.amount(), false)))
                .withKeys(View.key("total", Hidden::total));
        Suite<Config, Hidden> suite = Counter.withActions(Suite.ofConfig(model, new Config(0)));
        assertThat(suite.run(traces(10)).passed()).isTrue();

        // Once it has shown that it is not frozen, it cannot say that it is.
        Finding wavering = only(suite.withSut(() -> new Node() {
                    Operation last;

                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        boolean again = steps > 1 && last instanceof Take && operation instanceof Take && total > 0;
                        last = operation;
                        return again ? Reply.rejected("frozen") : super.perform(operation);
                    }
                })
                .run(traces(10)));
        assertThat(wavering.length()).isEqualTo(3);
    }

    @Test
    void aModelMayAllowAnyRejectionButNoAcceptance() {
        RuleModel<Config, Long> model = RuleModel.named("counter", Config.class, Config::start)
                .withRule(Add.class, (total, add) -> Answer.ok(total + add.amount()))
                .withRule(
                        Take.class,
                        (total, take) -> take.amount() > total ? Answer.rejected() : Answer.ok(total - take.amount()))
                .withKeys(View.key("total", total -> total));
        Suite<Config, Long> suite = Counter.withActions(Suite.ofConfig(model, new Config(0)));
        assertThat(suite.check(traces(10)).coverage().outcomes().get("take")).containsKey("short");
        assertThat(only(suite.withSut(() -> new Node() {
                                    @Override
                                    public Reply perform(Operation operation) throws Exception {
                                        Reply unused = super.perform(operation);
                                        return Reply.ok();
                                    }
                                })
                                .run(traces(10)))
                        .length())
                .isOne();
    }

    @Test
    void aDroppedChainPropertyIsNotJudged() {
        SutFactory<Config> neverUndoes = () -> new Node() {
            @Override
            public Reply perform(Operation operation) throws Exception {
                return operation instanceof ChainOperation ? Reply.ok() : super.perform(operation);
            }

            @Override
            public Support support() {
                return Support.DEFAULT.withRollback();
            }
        };
        for (Suite<Config, ?> suite : List.of(
                Counter.suite().withSut(neverUndoes), Counter.withNoModel().withSut(neverUndoes))) {
            assertThat(only(suite.run(traces(30))).property()).isEqualTo("C1");
            SystemResult without = suite.withoutProperty("C1").check(traces(30));
            assertThat(without.reached("chain/rollback") > 0)
                    .isNotEqualTo(suite.parts().hasModel());
            assertThat(without.toString().contains("not sent"))
                    .isEqualTo(suite.parts().hasModel());
        }
    }

    @Test
    void aSutThatChangesItsArgumentChangesNoTrace() {
        record Batch(List<Integer> items) implements Operation {}
        Model<Config, Long> model = RuleModel.named("batch", Config.class, Config::start)
                .withRule(Batch.class, (total, batch) -> Answer.ok(total));
        Finding finding = only(Suite.ofConfig(model, new Config(0))
                .withAction("batch", (state, draw) -> new Batch(draw.shuffled(List.of(1, 2, 3))))
                .withSut(() -> new Node() {
                    @Override
                    public Reply perform(Operation operation) {
                        List<Integer> items = ((Batch) operation).items;
                        List<Integer> before = List.copyOf(items);
                        Collections.sort(items);
                        return Reply.okIf(items.equals(before));
                    }

                    @Override
                    public Observation observe() {
                        return new Observation();
                    }
                })
                .run(traces(5)));
        assertThat(finding.flaky()).isFalse();
        assertThat(finding.evidence().operations()).containsExactly(new Batch(List.of(1, 0)));
    }
}
