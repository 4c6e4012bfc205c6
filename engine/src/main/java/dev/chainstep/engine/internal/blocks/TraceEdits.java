package dev.chainstep.engine.internal.blocks;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Announce;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.Delivery;
import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import io.vavr.collection.Map;
import io.vavr.collection.Set;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Edits of a follower's trace, for the shrinker. Each gives a trace that the model allows; see {@link Mending}. */
public final class TraceEdits<S> {
    private final TreeModel<?, S> model;
    private final Tree<S> genesis;
    private final Vector<Operation> steps;
    private final Map<Long, Block> blocks;

    private TraceEdits(TreeModel<?, S> model, Tree<S> genesis, Vector<Operation> steps) {
        this.model = model;
        this.genesis = genesis;
        this.steps = steps;
        blocks = blocksIn(steps).toLinkedMap(Block::id, block -> block);
    }

    /** Empty unless the model is a follower's. */
    public static Optional<TraceEdits<?>> of(Model<?, ?> model, Record config, List<Operation> steps) {
        return (Object) model instanceof TreeModel<?, ?> follower
                ? Optional.of(forModel(follower, config, steps))
                : Optional.empty();
    }

    private static <C extends Record, S> TraceEdits<S> forModel(
            TreeModel<C, S> model, Record config, List<Operation> steps) {
        return new TraceEdits<>(model, model.initial(model.configType().cast(config)), Vector.ofAll(steps));
    }

    /** Each once, in the order in which they first come. */
    public List<Operation> transactions() {
        return steps.flatMap(step -> step instanceof Announce announce
                        ? Vector.of(announce.transaction())
                        : blocksIn(Vector.of(step)).flatMap(Block::transactions))
                .distinct()
                .toJavaList();
    }

    /** A block that no step brings any more is cut out of its branch; its children may inherit its transactions. */
    public List<Operation> withoutSteps(IntPredicate dropped, boolean inherit) {
        Vector<Operation> kept =
                steps.zipWithIndex().filter(step -> !dropped.test(step._2)).map(step -> step._1);
        Set<Long> sent = kept.filter(Delivery.class::isInstance)
                .map(step -> ((Delivery) step).block().id())
                .toSet();
        LongFunction<Block> edited = id -> inherit || sent.contains(id) ? block(id) : filled(block(id), Vector.empty());
        return new Mending<>(model, genesis, edited, id -> !sent.contains(id)).mend(kept);
    }

    /** Wherever they come. */
    public List<Operation> withoutTransactions(Predicate<Operation> dropped) {
        return rewriting(transaction -> dropped.test(transaction) ? Vector.empty() : Vector.of(transaction));
    }

    /** With the block that a step brings on top of the one that another brings, or of the genesis for none. */
    public List<Operation> withParent(int step, int parentStep) {
        long parent = parentStep >= 0 && steps.get(parentStep) instanceof Delivery delivery
                ? delivery.block().id()
                : BlockOperation.GENESIS;
        return steps.get(step) instanceof Delivery moved
                        && !descends(parent, moved.block().id())
                ? replacing(
                        new Block(moved.block().id(), parent, 1, moved.block().transactions()))
                : steps.asJava();
    }

    public List<Operation> withStepBefore(int moved, int earlier) {
        return new Mending<>(model, genesis, this::block, id -> false)
                .mend(steps.removeAt(moved).insert(earlier, steps.get(moved)));
    }

    /** Traces with one transaction or block fewer, which dropping it everywhere does not give. */
    public List<Supplier<List<Operation>>> thinnings() {
        List<Supplier<List<Operation>>> edits = new ArrayList<>();
        for (Block block : blocks.values()) {
            Vector<Operation> all = Vector.ofAll(block.transactions());
            for (int at : Vector.range(0, all.size())) {
                edits.add(() -> replacing(filled(block, all.removeAt(at))));
                int next = all.indexWhere(ClockOperation.class::isInstance, at + 1);
                if (all.get(at) instanceof ClockOperation tick && next > at) {
                    long both = LongMath.saturatedAdd(tick.elapsed(), ((ClockOperation) all.get(next)).elapsed());
                    edits.add(() -> replacing(
                            filled(block, all.update(at, tick.withElapsed(both)).removeAt(next))));
                }
            }
        }
        // A block that comes again after a fork can be one with its child, on a branch of their own.
        for (int at : Vector.range(1, steps.size())) {
            if (steps.get(at - 1) instanceof Delivery again
                    && steps.indexOf(again) < at - 1
                    && steps.get(at) instanceof Delivery child
                    && child.block().parent() == again.block().id()) {
                Block both = new Block(
                        child.block().id(),
                        again.block().parent(),
                        again.block().height(),
                        Vector.ofAll(again.block().transactions())
                                .appendAll(child.block().transactions())
                                .asJava());
                edits.add(() -> replacing(both, steps.removeAt(at - 1)));
            }
        }
        // In a line of spends, a child can take its parent's place by naming what the parent named.
        for (Hashed link : Iterables.filter(transactions(), Hashed.class)) {
            for (Object input : Leaves.of(link)
                    .filter(id -> id.getClass() == link.id().getClass())
                    .remove(link.id())) {
                edits.add(() -> rewriting(other -> other.equals(link)
                        ? Vector.empty()
                        : Vector.of(Leaves.replaced(other, (schema, leaf) -> leaf.equals(link.id()) ? input : leaf))));
            }
        }
        return edits;
    }

    private List<Operation> rewriting(Function<Operation, Vector<Operation>> change) {
        LongFunction<Block> edited =
                id -> filled(block(id), Vector.ofAll(block(id).transactions()).flatMap(change));
        return new Mending<>(model, genesis, edited, id -> false)
                .mend(steps.flatMap(step -> step instanceof Announce announce
                        ? change.apply(announce.transaction()).<Operation>map(Announce::new)
                        : Vector.of(step)));
    }

    private List<Operation> replacing(Block changed) {
        return replacing(changed, steps);
    }

    private List<Operation> replacing(Block changed, Vector<Operation> kept) {
        return new Mending<>(model, genesis, id -> id == changed.id() ? changed : block(id), id -> false).mend(kept);
    }

    private Block block(long id) {
        return blocks.get(id).get();
    }

    private boolean descends(long id, long ancestor) {
        return id == ancestor || blocks.get(id).exists(block -> descends(block.parent(), ancestor));
    }

    private static Block filled(Block block, Vector<Operation> transactions) {
        return new Block(block.id(), block.parent(), block.height(), transactions.asJava());
    }

    private static Vector<Block> blocksIn(Vector<Operation> steps) {
        return steps.flatMap(step -> step instanceof ReceiveBlock receive
                ? Vector.ofAll(receive.missing()).append(receive.block())
                : step instanceof Delivery delivery ? Vector.of(delivery.block()) : Vector.empty());
    }
}
