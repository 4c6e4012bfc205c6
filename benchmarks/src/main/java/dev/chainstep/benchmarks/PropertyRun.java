package dev.chainstep.benchmarks;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.chainstep.benchmarks.baseline.Pair;
import dev.chainstep.properties.Lockstep;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;
import net.jqwik.api.state.ActionChain;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs chains in a real jqwik {@code @Property}, under caps on the thread's CPU time, and notes what they cost. */
final class PropertyRun {
    /** jqwik makes the property and its hooks itself, so they find their run here. */
    private static final ThreadLocal<PropertyRun> CURRENT = new ThreadLocal<>();

    /** Held, because a logger that nobody holds forgets its level. */
    private static final Logger JQWIK_LOG = Logger.getLogger("net.jqwik");

    private final Supplier<Arbitrary<? extends ActionChain<?>>> chains;
    private final long seed;
    private final double findCap;
    private final double shrinkCap;
    private double began;
    private @Nullable Throwable error;

    /** Until the first failure. */
    long steps;

    double findSeconds;

    @Nullable
    Throwable failure;

    double shrinkSeconds;
    /** Of the shortest chain that failed. */
    int length = Integer.MAX_VALUE;

    boolean shrinkingWasCut;

    private PropertyRun(
            Supplier<Arbitrary<? extends ActionChain<?>>> chains, long seed, Duration find, Duration shrink) {
        this.chains = chains;
        this.seed = seed;
        findCap = find.toNanos() / 1e9;
        shrinkCap = shrink.toNanos() / 1e9;
    }

    static PropertyRun of(
            Supplier<Arbitrary<? extends ActionChain<?>>> chains, long seed, Duration find, Duration shrink) {
        PropertyRun run = new PropertyRun(chains, seed, find, shrink);
        JQWIK_LOG.setLevel(Level.WARNING);
        CURRENT.set(run);
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(selectClass(Chains.class))
                        .filters(EngineFilter.includeEngines("jqwik"))
                        .configurationParameter("jqwik.database", "")
                        .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                        .build());
        CURRENT.remove();
        if (run.failure == null && (run.error != null || run.steps == 0)) {
            throw new IllegalStateException("the property did not run", run.error);
        }
        return run;
    }

    private TryExecutionResult noted(ActionChain<?> chain, TryExecutionResult result) {
        double elapsed = Clock.THREAD_CPU.now() - began;
        int sent = chain.finalState().orElse(null) instanceof Pair<?, ?> pair
                ? pair.steps()
                : Math.toIntExact(((Lockstep<?>) chain.finalState().orElseThrow())
                        .observed()
                        .branch()
                        .history()
                        .size());
        if (failure == null) {
            steps += sent;
            findSeconds = elapsed;
        }
        shrinkSeconds = elapsed - findSeconds;
        if (result.isFalsified()) {
            failure = result.throwable().orElseThrow();
            length = Math.min(length, sent);
        }
        return failure == null && elapsed > findCap ? TryExecutionResult.satisfied(true) : result;
    }

    /** jqwik's own bound is in wall time, and leaves the shrinker running on another thread. */
    private <T> Shrinkable<T> capped(Shrinkable<T> sample) {
        return new Shrinkable<>() {
            @Override
            public T value() {
                return sample.value();
            }

            @Override
            public Stream<Shrinkable<T>> shrink() {
                return sample.shrink().takeWhile(candidate -> hasTimeToShrink()).map(PropertyRun.this::capped);
            }

            @Override
            public ShrinkingDistance distance() {
                return sample.distance();
            }
        };
    }

    private boolean hasTimeToShrink() {
        shrinkSeconds = Clock.THREAD_CPU.now() - began - findSeconds;
        shrinkingWasCut = shrinkSeconds >= shrinkCap;
        return !shrinkingWasCut;
    }

    static final class Chains {
        @Provide
        Arbitrary<? extends ActionChain<?>> chains() {
            PropertyRun run = CURRENT.get();
            RandomGenerator<? extends ActionChain<?>> generator =
                    run.chains.get().generator(1000, true);
            return Arbitraries.fromGenerator(
                    random -> run.capped(generator.next(random).<ActionChain<?>>map(chain -> chain)));
        }

        @Property(tries = Integer.MAX_VALUE, shrinking = ShrinkingMode.FULL)
        @AddLifecycleHook(Hooks.class)
        void hold(@ForAll("chains") ActionChain<?> chain) {
            chain.run();
        }
    }

    static final class Hooks implements AroundPropertyHook, AroundTryHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            PropertyRun run = CURRENT.get();
            context.attributes().setSeed(Long.toString(run.seed));
            PropertyExecutionResult result = property.execute();
            run.error = result.throwable().orElse(null);
            return result;
        }

        @Override
        public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> parameters) {
            PropertyRun run = CURRENT.get();
            run.began = run.began == 0 ? Clock.THREAD_CPU.now() : run.began;
            return run.noted((ActionChain<?>) parameters.get(0), attempt.execute(parameters));
        }
    }
}
