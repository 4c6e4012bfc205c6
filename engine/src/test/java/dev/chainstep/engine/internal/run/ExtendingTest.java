package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.SearchTest.only;
import static dev.chainstep.engine.internal.run.Vault.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.model.AmendedModel;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.NewOperationAction;
import dev.chainstep.properties.invariant.Fragment;
import dev.chainstep.properties.invariant.Projection;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.Transformer;
import org.junit.jupiter.api.Test;

class ExtendingTest {
    record Sweep() implements Operation {}

    static final class SweepAction extends NewOperationAction<Vault.State, Sweep> {
        SweepAction() {
            super(Sweep.class);
        }

        @Override
        public Operation generate(Vault.State state, Draw draw) {
            return new Sweep();
        }

        @Override
        public Answer<Vault.State> rule(Vault.State state, Sweep sweep) {
            return Answer.rejected("not-yet");
        }
    }

    static final class HugeDeposit implements Action.Independent<Lockstep<Vault.State>> {
        @Override
        public Arbitrary<Transformer<Lockstep<Vault.State>>> transformer() {
            return Arbitraries.strings()
                    .numeric()
                    .ofLength(5)
                    .map(digits -> Transformer.mutate(
                            "deposit",
                            lockstep ->
                                    lockstep.perform(new Vault.Deposit(new Vault.User(7), Long.parseLong(digits)))));
        }
    }

    @Test
    void aPlainJqwikActionIsRunAndShrunkLikeOurs() {
        Finding finding = only(Vault.with(Bug.CAPS_AMOUNT)
                .withoutAction("deposit")
                .withAction(new HugeDeposit())
                .run(options().withThreads(2)));
        assertThat(finding.evidence().operations()).containsExactly(new Vault.Deposit(new Vault.User(0), 901));
    }

    @Test
    void anActionBringsANewOperationWithItsRule() {
        SystemResult result = Vault.suite()
                .withAction(new SweepAction())
                .withSut(() -> new VaultNode() {
                    @Override
                    protected Outcome execute(Operation operation) {
                        return operation instanceof Sweep ? new Outcome("not-yet") : super.execute(operation);
                    }
                })
                .check(options());
        assertThat(result.coverage().outcomes().get("sweep")).containsOnlyKeys("not-yet");
    }

    @Test
    void anAmendedSystemKeepsTheActionsAndJudgesByItsOwnRule() {
        AmendedModel<Vault.Config, Vault.State, Long> capped = AmendedModel.derive(
                        "capped", new Vault(), config -> 900L)
                .withRule(
                        Vault.Deposit.class,
                        (state, deposit, original) -> new Vault()
                                .apply(
                                        state.base(),
                                        new Vault.Deposit(deposit.user(), Math.min(state.extra(), deposit.amount())))
                                .map(state::withBase));
        assertThat(Vault.with(Bug.CAPS_AMOUNT).amend(capped).check(options()).system())
                .isEqualTo("capped");
        assertThat(only(Vault.suite().amend(capped).run(options())).text()).contains("model: 900", "SUT: 901");
    }

    @Test
    void fragmentsGiveTheStretchesOfAKeyWithTheirActions() {
        Lockstep<Vault.State> lockstep = Vault.suite().start(new Vault.Config(3, 0));
        Vault.User user = new Vault.User(1);
        Stream.of(
                        new Vault.Tick(1),
                        new Vault.Deposit(user, 5),
                        new Vault.Withdraw(user),
                        new Vault.Tick(4),
                        new Vault.Withdraw(user))
                .forEach(lockstep::perform);
        List<Fragment<Value>> fragments =
                Projection.ofKey(Key.of("lock/1")).fragments(lockstep.observed().branch());
        assertThat(fragments).extracting(Fragment::value).containsExactly(null, Value.of(5), null);
        Fragment<Value> held = fragments.get(1);
        assertThat(held.rejected()).extracting(Step::number).containsExactly(3);
        assertThat(held.accepted()).extracting(Step::number).containsExactly(4, 5);
        assertThat(List.of(held.mayHaveLasted(3), held.mayHaveLasted(4))).containsExactly(false, true);
    }

    @Test
    void aRuleAboutAStateSeesEveryStepTakenInIt() {
        Requirement brief = Requirement.named("brief", "A deposit of 5 is gone in 4 slots.")
                .whileIn(
                        KeyPattern.of("lock/*"),
                        Value.of(5),
                        (key, fragment, check) -> check.that(
                                fragment.last().timeAfter() - fragment.latestStart() <= 4, () -> key + " stayed"));
        Lockstep<Vault.State> lockstep = Vault.suite().withRequirements(brief).start(new Vault.Config(3, 0));
        Stream.of(
                        new Vault.Deposit(new Vault.User(1), 5),
                        new Vault.Tick(4),
                        new Vault.Withdraw(new Vault.User(1)),
                        new Vault.Deposit(new Vault.User(2), 5),
                        new Vault.Tick(4))
                .forEach(lockstep::perform);
        assertThatThrownBy(() -> lockstep.perform(new Vault.Tick(1)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("lock/2 stayed");
    }
}
