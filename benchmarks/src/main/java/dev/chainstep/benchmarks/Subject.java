package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.benchmarks.baseline.BoundaryTextbook;
import dev.chainstep.benchmarks.baseline.Pair;
import dev.chainstep.benchmarks.baseline.QuorumTextbook;
import dev.chainstep.benchmarks.baseline.Textbook;
import dev.chainstep.benchmarks.baseline.UpdateTextbook;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.boundary.BoundarySuite;
import dev.chainstep.properties.quorum.QuorumSuite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.update.UpdateSystem;
import dev.chainstep.simulator.BuiltinNode;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.ActionChain;

/** A shipped suite, and the baseline for the same model and node. */
record Subject<C extends Record, S>(Suite<C, S> suite, Textbook<C, S> textbook) {
    static Subject<?, ?> update() {
        return new Subject<>(UpdateSystem.SUITE, new UpdateTextbook());
    }

    static Subject<?, ?> quorum() {
        return new Subject<>(QuorumSuite.create(), new QuorumTextbook());
    }

    static Subject<?, ?> boundary() {
        return new Subject<>(BoundarySuite.create(), new BoundaryTextbook());
    }

    static List<Subject<?, ?>> all() {
        return List.of(update(), quorum(), boundary());
    }

    static RunOptions options(long seed) {
        return RunOptions.defaults().withSeed(seed).withThreads(1).withoutSaving();
    }

    /** For the rates of steps, which exploring would blur. */
    static RunOptions plain(long seed) {
        return options(seed).withExplore(0);
    }

    /** What {@code check()} does, without printing its summary among the tables. */
    @CanIgnoreReturnValue
    static SystemResult check(Suite<?, ?> suite, RunOptions options) {
        SystemResult result = suite.run(options);
        checkState(result.passed(), "%s", result);
        return result;
    }

    String name() {
        return suite.name();
    }

    List<String> faults(Effort effort) {
        return suite.faults().stream()
                .limit(effort.count(Integer.MAX_VALUE))
                .map(BuiltinNode.SeededFault::name)
                .toList();
    }

    Arbitrary<ActionChain<Pair<C, S>>> baseline(String... faults) {
        return textbook.chains(
                suite.model(),
                requireNonNull(suite.parts().subject().node()).create(ImmutableSet.copyOf(faults)),
                suite.parts().generation().steps().orElse(200));
    }
}
