package dev.chainstep.properties.invariant;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A property that compares a trace with a variant of it, run on the same SUT. It is checked on a sample of traces and
 * on every replay. The plan must depend on the first run alone, so that a failure shrinks and replays.
 *
 * @param every one trace in so many is sampled
 * @param onlyKeys null for all; see {@link #comparingOnly}
 */
public record SecondRun(
        String id,
        String statement,
        BiConsumer<Branch, Variant> plan,
        int every,
        @Nullable Predicate<Key> onlyKeys) {
    private static final int DEFAULT_SAMPLE = 64;

    /** C1, which every suite has. The rollback itself is judged at its step, and what follows it by the second run. */
    public static final SecondRun ROLLBACK = named(
            "C1",
            "After a rollback the SUT behaves as if the undone steps had never happened.",
            (first, second) -> repeatWinningBranch(has(first, ChainOperation.Rollback.class), first, second));

    /** C2, likewise. */
    public static final SecondRun RESTART = named(
            "C2",
            "A restart changes nothing, now or later.",
            (first, second) -> repeatWinningBranch(
                    has(first, ChainOperation.Restart.class) && !has(first, ChainOperation.Rollback.class),
                    first,
                    second));

    /** A plan that adds no comparison to the variant leaves the property unexercised for that trace. */
    public static SecondRun named(String id, String statement, BiConsumer<Branch, Variant> plan) {
        return new SecondRun(id, statement, plan, DEFAULT_SAMPLE, null);
    }

    public SecondRun sampledEvery(int traces) {
        checkArgument(traces > 0, "sample at least one trace in so many");
        return new SecondRun(id, statement, plan, traces, onlyKeys);
    }

    /**
     * Compares only these keys. The plan must compare them where no choice of the SUT's can have changed them, for it is
     * then also run on traces in which the SUT had a say.
     */
    public SecondRun comparingOnly(Predicate<Key> keys) {
        return new SecondRun(id, statement, plan, every, keys);
    }

    private static boolean has(Branch branch, Class<? extends ChainOperation> type) {
        return branch.history().stream().anyMatch(step -> type.isInstance(step.operation()));
    }

    private static void repeatWinningBranch(boolean applies, Branch first, Variant second) {
        if (applies) {
            second.describe("of the winning branch alone, with no rollback or restart");
            first.steps().forEach(second::repeat);
        }
    }

    /** The second run of a {@link SecondRun}: operations to send, and the points at which both runs must look alike. */
    public interface Variant {
        /** Starts from another config. Call it first, if at all. */
        void configure(Record config);

        /** Says how the variant differs, for the report: "with 4 shards instead of 1". */
        void describe(String how);

        /** Sends an operation, whatever comes of it. */
        void perform(Operation operation);

        /** Demands that the observation now is the one after this step of the first run. Steps must come in order. */
        void expectSameAs(Step step);

        /** Sends an operation in place of a step's own, and demands the same outcome and observation. */
        void substitute(Step step, Operation operation);

        default void repeat(Step step) {
            substitute(step, step.operation());
        }
    }
}
