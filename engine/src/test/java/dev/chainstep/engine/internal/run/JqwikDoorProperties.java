package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.LockstepAction;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.statistics.Statistics;

class JqwikDoorProperties {
    /** Turns a property that must fail with a certain text into one that passes. */
    abstract static class FailsWith implements PerProperty.Lifecycle {
        private final String[] texts;

        FailsWith(String... texts) {
            this.texts = texts;
        }

        @Override
        public void onSuccess() {
            throw new AssertionError("the property should have failed");
        }

        @Override
        public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
            assertThat(result.throwable().orElseThrow()).hasMessageContainingAll(texts);
            return result.mapToSuccessful();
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
        assertThat(peeks).hasValue(chain.transformations().size()).hasValue(60);
    }

    @Property(tries = 100, seed = "1")
    @PerProperty(ShrunkEarlyExit.class)
    void aFailureIsShrunkByOurShrinker(@ForAll("early") ActionChain<Lockstep<Vault.State>> chain) {
        chain.run();
    }

    @Property(tries = 100, seed = "1")
    @PerProperty(ShrunkOwnInvariant.class)
    void theChainsOwnInvariantIsShrunkToo(@ForAll("right") ActionChain<Lockstep<Vault.State>> chain) {
        chain.withInvariant(
                        "few-locks",
                        lockstep -> assertThat(lockstep.state().locks().size()).isLessThan(3))
                .run();
    }

    @Property(tries = 10, seed = "1")
    void ourActionsWorkInAPlainChain(@ForAll("plain") ActionChain<Lockstep<Vault.State>> chain) {
        assertThat(chain.run().time()).isBetween(10L, 30L);
    }
}
