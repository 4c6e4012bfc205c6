package dev.chainstep.engine.internal.shrink;

import static dev.chainstep.engine.internal.shrink.Probe.stepsOf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Over banks whose rules are drawn, each with a SUT that is a bank with one rule drawn anew. */
class ShrinkerProperties {
    record Config(long fee, List<Long> opening) {}

    record Account(long value) implements Id {}

    record Pay(Account from, Account to, long amount, String memo) implements Operation {}

    record Mint(Account to, List<Long> amounts) implements Operation {}

    record Wait(long elapsed) implements ClockOperation {
        @Override
        public Wait withElapsed(long slots) {
            return new Wait(slots);
        }
    }

    record Bank(Config config, IdMap<Long> balances, long now) {
        long of(Account account) {
            return balances.getOrElse(account.value, 0L);
        }

        Bank plus(Account account, long amount) {
            return new Bank(config, balances.put(account, of(account) + amount), now);
        }
    }

    /** The limits on a payment, its memo, a mint's items, a balance and the time to mint. */
    private static Model<Config, Bank> bank(long[] limit) {
        return RuleModel.named(
                        "bank",
                        Config.class,
                        config -> new Bank(config, IdMap.empty(), 0)
                                .plus(
                                        new Account(0),
                                        config.opening.stream()
                                                .mapToLong(each -> each)
                                                .sum()))
                .withRule(
                        Pay.class,
                        (bank, pay) -> pay.amount + bank.config.fee > bank.of(pay.from)
                                        || pay.amount > 9 * limit[0]
                                        || pay.memo.length() > limit[1]
                                ? Answer.rejected("refused")
                                : Answer.ok(bank.plus(pay.from, -pay.amount - bank.config.fee)
                                        .plus(pay.to, pay.amount)))
                .withRule(
                        Mint.class,
                        (bank, mint) -> bank.now < 3 * limit[4] || bank.of(mint.to) > 30 * limit[3]
                                ? Answer.rejected("closed")
                                : Answer.ok(bank.plus(
                                        mint.to,
                                        mint.amounts.stream()
                                                .limit(limit[2])
                                                .mapToLong(each -> each)
                                                .sum())))
                .withRule(
                        Wait.class,
                        (bank, wait) -> Answer.ok(new Bank(bank.config, bank.balances, bank.now + wait.elapsed)))
                .withKeys(View.each(Bank::balances, View.key("balance/*", balance -> balance)));
    }

    private static Sut<Config> following(Model<Config, Bank> model) {
        return new Sut<>() {
            private Bank bank = model.initial(new Config(0, List.of()));

            @Override
            public void start(Config config) {
                bank = model.initial(config);
            }

            @Override
            public Reply perform(Operation operation) {
                var answer = (Answer.Exactly<Bank>) model.apply(bank, operation);
                bank = answer.nextOr(bank);
                return Reply.okIf(answer.outcome().isOk());
            }

            @Override
            public Observation observe() {
                return model.view().observe(bank);
            }
        };
    }

    private static Suite<Config, Bank> suite(Draw rules) {
        long[] right = Stream.generate(() -> rules.between(1L, 6L))
                .limit(5)
                .mapToLong(each -> each)
                .toArray();
        long[] wrong = right.clone();
        wrong[rules.below(wrong.length)] += rules.among(-1, 1);
        Function<Draw, List<Long>> amounts = draw -> Stream.generate(() -> draw.between(0L, 50L))
                .limit(draw.below(9))
                .toList();
        Function<Draw, Account> account = draw -> new Account(draw.below(5));
        return Suite.of(bank(right), draw -> new Config(draw.below(4), amounts.apply(draw)))
                .withAction(
                        "pay",
                        (bank, draw) -> new Pay(
                                account.apply(draw),
                                account.apply(draw),
                                draw.below(70),
                                "thank you".substring(draw.below(10))))
                .withAction("mint", (bank, draw) -> new Mint(account.apply(draw), amounts.apply(draw)))
                .withAction("wait", (bank, draw) -> new Wait(draw.between(1, 4)))
                .withSut(() -> following(bank(wrong)));
    }

    @Property(tries = 30, seed = "15")
    void aShrunkTraceFailsAlikeIsNoLargerAndShrinksNoFurther(@ForAll long seed) throws IOException {
        Path out = Files.createTempDirectory("shrinker");
        try {
            Suite<Config, Bank> suite = suite(Draw.seeded(seed));
            RunOptions options = Probe.options(seed).withOut(out);
            Finding found =
                    suite.run(options.withShrinkTime(Duration.ZERO)).findings().get(0);
            Finding shrunk = on(found, FileJob.SHRINK, suite, options);

            assertThat(on(shrunk, FileJob.REPLAY, suite, options)
                            .failure()
                            .has(found.failure().signature()))
                    .isTrue();
            assertThat(Simplicity.compare(configOf(shrunk), stepsOf(shrunk), configOf(found), stepsOf(found)))
                    .isNotPositive();
            Finding again = on(shrunk, FileJob.SHRINK, suite, options);
            assertThat(stepsOf(again)).isEqualTo(stepsOf(shrunk)).hasSizeLessThan(5);
            assertThat(configOf(again)).isEqualTo(configOf(shrunk));
        } finally {
            MoreFiles.deleteRecursively(out, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static Finding on(Finding saved, FileJob job, Suite<?, ?> suite, RunOptions options) {
        return suite.judge(job, requireNonNull(saved.file()), options)
                .findings()
                .get(0);
    }

    private static Object configOf(Finding finding) {
        return requireNonNull(finding.evidence()).branch().config();
    }
}
