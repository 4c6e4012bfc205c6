package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;

/** The smallest system, with a SUT whose every part a test can make wrong. */
final class Counter {
    record Config(long start) {}

    record Add(int amount) implements Operation {}

    record Take(int amount) implements Operation {}

    static final RuleModel<Config, Long> MODEL = RuleModel.named("counter", Config.class, Config::start)
            .withRule(Add.class, (total, add) -> Answer.ok(total + add.amount))
            .withRule(
                    Take.class,
                    (total, take) -> take.amount > total ? Answer.rejected("short") : Answer.ok(total - take.amount))
            .withKeys(View.key("total", total -> total));

    static class Node implements Sut<Config> {
        long total;
        int steps;
        int starts;

        @Override
        public void start(Config config) {
            total = config.start;
            steps = 0;
            starts++;
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            steps++;
            if (operation instanceof Take take && take.amount > total) {
                return Reply.rejected("short");
            }
            total += operation instanceof Add add ? add.amount : -((Take) operation).amount;
            return Reply.ok().withChanges(new Observation().put("total", total));
        }

        @Override
        public Observation observe() {
            return new Observation().put("total", total);
        }
    }

    private Counter() {}

    static <S> Suite<Config, S> withActions(Suite<Config, S> suite) {
        return suite.withAction("add", (state, draw) -> new Add(draw.between(1, 9)))
                .withAction("take", (state, draw) -> new Take(draw.between(1, 9)))
                .withSut(Node::new);
    }

    static Suite<Config, Long> suite() {
        return withActions(Suite.ofConfig(MODEL, new Config(0)));
    }

    static Suite<Config, Step> withNoModel() {
        return withActions(Suite.ofOperations("counter", new Config(0), Add.class, Take.class));
    }

    static RunOptions traces(long count) {
        return RunOptions.defaults()
                .withSeed(1)
                .withTraces(count)
                .withThreads(1)
                .withoutSaving();
    }
}
