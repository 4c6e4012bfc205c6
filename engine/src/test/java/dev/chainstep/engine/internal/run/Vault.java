package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Default;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Transaction;
import dev.chainstep.model.View;
import dev.chainstep.properties.LockstepAction;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.sut.SutFactory;
import java.util.List;
import java.util.OptionalLong;

/** A small system for testing the engine: deposits that can be withdrawn once they are {@code delay} slots old. */
final class Vault implements Model<Vault.Config, Vault.State> {
    record Config(long delay, @Default("0") long unused) {
        Config {
            checkArgument(delay >= 1, "delay must be 1 or more");
        }
    }

    record User(long value) implements Id {}

    record Deposit(User user, long amount) implements Transaction {}

    record Withdraw(User user) implements Transaction {}

    record Tick(long slots) implements ClockOperation {
        @Override
        public long elapsed() {
            return slots;
        }

        @Override
        public Tick withElapsed(long other) {
            return new Tick(other);
        }
    }

    record Lock(long amount, long until) {}

    record State(long delay, long now, IdMap<Lock> locks) {
        State with(IdMap<Lock> changed) {
            return new State(delay, now, changed);
        }
    }

    static final Requirement NO_EARLY_EXIT = Requirement.named("V1", "A deposit stays for the delay.")
            .onTransition("lock/*", (change, check) -> {
                if (change.to() == null) {
                    long held = change.step().timeAfter() - change.ended().latestStart();
                    check.that(
                            held >= change.step().config(Config.class).delay(),
                            () -> "It left after " + held + " slots.");
                }
            });

    static Suite<Config, State> suite() {
        return Suite.of(new Vault(), draw -> new Config(draw.between(2, 6), draw.below(50)))
                .withAction(LockstepAction.of(
                        "deposit", (state, draw) -> new Deposit(new User(draw.below(5)), draw.between(1, 1000))))
                .withAction(LockstepAction.of("withdraw", (state, draw) -> new Withdraw(new User(draw.below(5)))))
                .withAction(LockstepAction.of("tick", (state, draw) -> new Tick(draw.between(1, 2))))
                .withRequirements(NO_EARLY_EXIT)
                .withLabels(Label.onAction("withdrawn", Withdraw.class, (operation, step) -> step.accepted()))
                .withSteps(60)
                .withSut(SutFactory.ofIsolated(VaultNode::new));
    }

    static Suite<Config, State> with(VaultNode.Bug... bugs) {
        return suite().withSut(SutFactory.ofIsolated(() -> new VaultNode(bugs)));
    }

    static RunOptions options() {
        return RunOptions.defaults().withSeed(1).withTraces(200).withoutSaving();
    }

    @Override
    public String name() {
        return "vault";
    }

    @Override
    public Class<Config> configType() {
        return Config.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(Deposit.class, Withdraw.class, Tick.class);
    }

    @Override
    public State initial(Config config) {
        return new State(config.delay, 0, IdMap.empty());
    }

    @Override
    public Answer<State> apply(State state, Operation operation) {
        if (operation instanceof Tick tick) {
            return Answer.ok(new State(state.delay, state.now + tick.slots, state.locks));
        } else if (operation instanceof Deposit deposit) {
            if (deposit.user.value > 100) {
                return Answer.malformed("there is no such user");
            }
            return state.locks.contains(deposit.user)
                    ? Answer.rejected("occupied")
                    : Answer.ok(state.with(
                            state.locks.put(deposit.user, new Lock(deposit.amount, state.now + state.delay))));
        }
        User user = ((Withdraw) operation).user;
        Lock lock = state.locks.get(user);
        return lock == null
                ? Answer.rejected("empty")
                : state.now < lock.until ? Answer.rejected("locked") : Answer.ok(state.with(state.locks.remove(user)));
    }

    @Override
    public View<State> view() {
        return View.all(View.key("slot", State::now), View.each(State::locks, View.key("lock/*", Lock::amount)));
    }

    @Override
    public OptionalLong stabilityWindow(Config config) {
        return OptionalLong.of(config.delay);
    }
}
