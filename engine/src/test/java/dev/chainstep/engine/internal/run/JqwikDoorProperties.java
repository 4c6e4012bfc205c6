package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.LockstepAction;
import dev.chainstep.sut.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.statistics.Statistics;

class JqwikDoorProperties {
    /** Turns a property that must fail with a certain text into one that passes. */
    abstract static class FailsWith implements AroundPropertyHook {
        private final String[] texts;

        FailsWith(String... texts) {
            this.texts = texts;
        }

        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
                throws Throwable {
            PropertyExecutionResult result = property.execute();
            assertThat(result.throwable())
                    .hasValueSatisfying(thrown -> assertThat(thrown).hasMessageContainingAll(texts));
            return result.mapToSuccessful();
        }

        /** Outside the hook for statistics, which has the last word on a property. */
        @Override
        public int aroundPropertyProximity() {
            return -90;
        }
    }

    static final class ShrunkEarlyExit extends FailsWith {
        ShrunkEarlyExit() {
            super("V1 broken at step 2 of 2");
        }
    }

    static final class ShrunkOwnInvariant extends FailsWith {
        ShrunkOwnInvariant() {
            super("few-locks broken at step 3 of 3");
        }
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Vault.State>>> right() {
        return Vault.suite().chains(Vault.options());
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Vault.State>>> early() {
        return Vault.with(Bug.EARLY).chains(Vault.options());
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Vault.State>>> plain() {
        return ActionChain.startWith(() -> Vault.suite().start(new Vault.Config(2, 0)))
                .withAction(LockstepAction.of("tick", (state, draw) -> new Vault.Tick(draw.between(1, 3))))
                .withMaxTransformations(10);
    }

    @Property(tries = 30, seed = "1")
    void aRightSutPassesAndPeekersSeeEveryStep(@ForAll("right") ActionChain<Lockstep<Vault.State>> chain) {
        AtomicInteger peeks = new AtomicInteger();
        Statistics.collect(chain.peek(lockstep -> peeks.incrementAndGet())
                .run()
                .state()
                .locks()
                .isEmpty());
        assertThat(peeks).hasPositiveValue().hasValue(chain.transformations().size());
    }

    @Property(tries = 100, seed = "1")
    @AddLifecycleHook(ShrunkEarlyExit.class)
    void aFailureIsShrunkByOurShrinker(@ForAll("early") ActionChain<Lockstep<Vault.State>> chain) {
        chain.run();
    }

    @Property(tries = 100, seed = "1")
    @AddLifecycleHook(ShrunkOwnInvariant.class)
    void theChainsOwnInvariantIsShrunkToo(@ForAll("right") ActionChain<Lockstep<Vault.State>> chain) {
        chain.withInvariant(
                        "few-locks",
                        lockstep -> assertThat(lockstep.state().locks().size()).isLessThan(3))
                .run();
    }

    static final class SaysWhyItCouldNotStart extends FailsWith {
        SaysWhyItCouldNotStart() {
            super("the SUT could not start", "no such node");
        }
    }

    static final class SaysThatItHung extends FailsWith {
        SaysThatItHung() {
            super("The SUT hung");
        }
    }

    static final class SaysThatClosingFailed extends FailsWith {
        SaysThatClosingFailed() {
            super("the SUT failed as it was closed", "leak");
        }
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Long>>> absent() {
        return Counter.suite()
                .withSut(() -> {
                    throw new IOException("no such node");
                })
                .chains(Counter.traces(1));
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Long>>> hanging() {
        return Counter.suite()
                .withSut(() -> new Counter.Node() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        new CountDownLatch(steps).await();
                        return super.perform(operation);
                    }
                })
                .chains(Counter.traces(1).withStepTimeout(Duration.ofMillis(200)));
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<Long>>> leaking() {
        return Counter.suite()
                .withAction(
                        "add",
                        (state, draw) ->
                                new Counter.Add(draw.from(Arbitraries.integers().between(1, 9))))
                .withSut(() -> new Counter.Node() {
                    @Override
                    public void close() {
                        throw new IllegalStateException("leak");
                    }
                })
                .chains(Counter.traces(1));
    }

    @Property(tries = 3, seed = "1")
    @AddLifecycleHook(SaysWhyItCouldNotStart.class)
    void whatTheFirstTryThrowsIsShown(@ForAll("absent") ActionChain<Lockstep<Long>> chain) {
        chain.run();
    }

    @Property(tries = 3, seed = "1")
    @AddLifecycleHook(SaysThatItHung.class)
    void aStepHasATimeout(@ForAll("hanging") ActionChain<Lockstep<Long>> chain) {
        chain.run();
    }

    @Property(tries = 3, seed = "1")
    @AddLifecycleHook(SaysThatClosingFailed.class)
    void aSutThatFailsToCloseIsNoPass(@ForAll("leaking") ActionChain<Lockstep<Long>> chain) {
        chain.peek(lockstep -> Statistics.collect(lockstep.state() > 0)).run();
    }

    @Property(tries = 10, seed = "1")
    void ourActionsWorkInAPlainChain(@ForAll("plain") ActionChain<Lockstep<Vault.State>> chain) {
        assertThat(chain.run().time()).isBetween(10L, 30L);
    }
}
