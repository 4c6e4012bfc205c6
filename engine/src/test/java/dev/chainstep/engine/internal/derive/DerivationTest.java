package dev.chainstep.engine.internal.derive;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Address;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Creation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.Ref;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DerivationTest {
    record Config(int low, int high, long period, int percent) {
        Config {
            checkArgument(100 <= low && low <= 120);
            checkArgument(low < high && high <= 5000);
            checkArgument(period >= 86_400);
            checkArgument(90 <= percent && percent <= 99);
        }
    }

    record Checked(long amount) implements Operation {
        Checked {
            checkArgument(-5000 <= amount && amount <= 777_777);
        }
    }

    record Upgrade(Optional<Integer> version) implements Operation {
        Upgrade {
            version.ifPresent(number -> checkArgument(13 <= number && number <= 20));
        }
    }

    record Annotated(@Range(min = 40, max = 50) int amount) implements Operation {}

    record Unbounded(long amount) implements Operation {}

    record Wait(long elapsed) implements ClockOperation {
        @Override
        public Wait withElapsed(long slots) {
            return new Wait(slots);
        }
    }

    record Open(Ref creates) implements Creation {}

    sealed interface Tree {}

    record Leaf(String name, Address owner) implements Tree {}

    record Fork(List<Tree> branches) implements Tree {}

    record Plant(Tree tree, Map<String, Boolean> flags, Optional<Long> height) implements Operation {}

    record Never(String password) implements Operation {
        Never {
            checkArgument(password.hashCode() == 42);
        }
    }

    private final List<Object> sent = new ArrayList<>();

    private <O extends Record & Operation> Suite<Config, Integer> suiteOf(Class<O> type) {
        return Suite.of(RuleModel.named("any", Config.class, config -> 0).withRule(type, (n, op) -> Answer.ok(n + 1)))
                .withSut(() -> new Sut<>() {
                    @Override
                    public void start(Config config) {
                        sent.add(config);
                    }

                    @Override
                    public Reply perform(Operation operation) {
                        sent.add(operation);
                        return Reply.ok().withResult(sent.size());
                    }

                    @Override
                    public Observation observe() {
                        return new Observation();
                    }
                });
    }

    private static RunOptions options() {
        return RunOptions.defaults().withSeed(1).withTraces(16).withExplore(2).withoutSaving();
    }

    private <O extends Record & Operation> List<O> sentOf(Class<O> type) {
        assertThat(suiteOf(type).run(options()).passed()).isTrue();
        return sent.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Test
    void theBoundsOfAConstructorAreFoundAndTried() {
        assertThat(sentOf(Checked.class)).contains(new Checked(-5000), new Checked(777_777), new Checked(0));
    }

    @Test
    void theBoundsOfAnOptionalArgumentAreFoundAndANarrowRangeIsFilled() {
        assertThat(sentOf(Upgrade.class).stream().map(upgrade -> upgrade.version.orElse(0)))
                .containsOnly(0, 13, 14, 15, 16, 17, 18, 19, 20);
    }

    @Test
    void anAnnotationBoundsAnArgument() {
        assertThat(sentOf(Annotated.class).stream().map(Annotated::amount))
                .allMatch(amount -> 40 <= amount && amount <= 50)
                .contains(40, 50);
    }

    @Test
    void amountsAndTicksWithNoBoundsStaySensible() {
        assertThat(sentOf(Unbounded.class)).allMatch(op -> 0 <= op.amount && op.amount <= 1L << 56);
        assertThat(sentOf(Wait.class)).isNotEmpty().allMatch(op -> 1 <= op.elapsed && op.elapsed <= 100);
    }

    @Test
    void configsAreDerivedThoughEachFieldHasANarrowRange() {
        sentOf(Unbounded.class);
        assertThat(sent.stream().filter(Config.class::isInstance).distinct()).hasSizeGreaterThan(4);
    }

    @Test
    void noTraceCreatesOneRefTwice() {
        assertThat(sentOf(Open.class)).isNotEmpty();
        List<Long> created = new ArrayList<>();
        for (Object each : sent) {
            if (each instanceof Open open) {
                assertThat(created).doesNotContain(open.creates.value());
                created.add(open.creates.value());
            } else {
                created.clear();
            }
        }
    }

    @Test
    void aTypeThatHoldsItselfIsDerived() {
        assertThat(sentOf(Plant.class))
                .anyMatch(op -> op.tree instanceof Leaf && op.height.isPresent())
                .anyMatch(op -> op.tree instanceof Fork fork && fork.branches.size() > 1 && !op.flags.isEmpty());
    }

    @Test
    void aSuiteOfWhichNothingCanBeDerivedGivesNoVerdict() {
        SystemResult result = suiteOf(Never.class).run(options().withTraces(1));
        assertThat(result.noVerdict()).contains("nothing was checked");
    }

    @Test
    void writtenActionsAreTheDefaultAndTheOptionChooses() {
        Suite<Config, Integer> suite = suiteOf(Unbounded.class).withAction("mine", (n, draw) -> new Unbounded(-1));
        Map.of(
                        options(),
                        List.of(true),
                        options().withActions(RunOptions.Actions.DERIVED),
                        List.of(false),
                        options().withActions(RunOptions.Actions.BOTH),
                        List.of(true, false))
                .forEach((options, areWritten) -> {
                    sent.clear();
                    suite.run(options);
                    assertThat(sent.stream()
                                    .filter(Unbounded.class::isInstance)
                                    .map(new Unbounded(-1)::equals)
                                    .distinct())
                            .containsExactlyInAnyOrderElementsOf(areWritten);
                });
    }
}
