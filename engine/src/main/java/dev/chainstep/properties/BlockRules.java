package dev.chainstep.properties;

import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.Requirement;
import io.vavr.Function3;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a model of transactions does not say about a SUT that follows blocks. See {@link Suite#withBlocks}. */
public record BlockRules<C, S>(
        Rule<S> rule,
        @Nullable ToLongFunction<C> window,
        @Nullable History<S, ?> history,
        Vector<Requirement> requirements,
        Vector<Known<S>> known) {
    /** What the start of a block does to the state, before its transactions. */
    public interface Rule<S> {
        S begin(S state, long block, long height);
    }

    /** See {@link #withHistory}. */
    public record History<S, H>(H initial, Function3<H, S, List<Operation>, H> rule, View<H> keys) {}

    /** See {@link #withKnown}. */
    public record Known<S>(String name, BiPredicate<S, List<Operation>> isMetBy) {}

    public static <C, S> BlockRules<C, S> none() {
        return new BlockRules<>((state, block, height) -> state, null, null, Vector.empty(), Vector.empty());
    }

    /** Lets the model count heights or confirmations. */
    public BlockRules<C, S> withRule(Rule<S> eachBlock) {
        return new BlockRules<>(eachBlock, window, history, requirements, known);
    }

    /** How many blocks a fork may take back. It replaces the model's own stability window. */
    public BlockRules<C, S> withWindow(ToLongFunction<C> blocks) {
        return new BlockRules<>(rule, blocks, history, requirements, known);
    }

    /**
     * Keys that the best branch alone does not decide, such as those of pending transactions.
     *
     * @param afterStep takes its own last result, the state at the tip, and the transactions that the SUT has seen and
     *     that are not on the best branch, in the order in which it first saw them
     */
    public <H> BlockRules<C, S> withHistory(H initial, Function3<H, S, List<Operation>, H> afterStep, View<H> keys) {
        return new BlockRules<>(rule, window, new History<>(initial, afterStep, keys), requirements, known);
    }

    /** For a suite with no model: names the keys that depend on history, and on which instances need not agree. */
    public BlockRules<C, S> withHistoryKeys(String... patterns) {
        View<Boolean> keys = Stream.of(patterns)
                .map(pattern -> View.<Boolean>key(pattern, any -> null))
                .reduce(View.all(), View::all);
        return withHistory(true, (before, tip, offBranch) -> before, keys);
    }

    /** Invariants of the follower. The suite's own are about steps of one transaction, and go unchecked. */
    public BlockRules<C, S> withRequirements(Requirement... more) {
        return new BlockRules<>(rule, window, history, requirements.appendAll(List.of(more)), known);
    }

    /**
     * Steers clear of a defect: a trace stops before a step after which the condition would hold of the state at the
     * tip and the transactions that are off the best branch.
     */
    public BlockRules<C, S> withKnown(String name, BiPredicate<S, List<Operation>> isMetBy) {
        return new BlockRules<>(rule, window, history, requirements, known.append(new Known<>(name, isMetBy)));
    }
}
