package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Announce;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.Delivery;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import io.vavr.collection.Map;
import io.vavr.collection.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Edits a follower's trace for the shrinker, and mends what an edit breaks: blocks get new parents, heights and ids,
 * and the transactions and steps that the model no longer accepts are left out.
 */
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
        Map<Long, Block> sent = kept.filter(Delivery.class::isInstance)
                .map(step -> ((Delivery) step).block())
                .toLinkedMap(Block::id, block -> block);
        return new Mending(kept, sent::containsKey, inherit, block -> block).steps();
    }

    /** Wherever they come. */
    public List<Operation> withoutTransactions(Predicate<Operation> dropped) {
        return new Mending(
                        steps.filter(
                                step -> !(step instanceof Announce announce && dropped.test(announce.transaction()))),
                        id -> true,
                        false,
                        block -> without(block, dropped))
                .steps();
    }

    /** With the block that a step brings on top of the one that another brings, or of the genesis for none. */
    public List<Operation> withParent(int step, int parentStep) {
        long parent = parentStep >= 0 && steps.get(parentStep) instanceof Delivery delivery
                ? delivery.block().id()
                : BlockOperation.GENESIS;
        return steps.get(step) instanceof Delivery moved
                        && !descends(parent, moved.block().id())
                ? new Mending(
                                steps,
                                id -> true,
                                false,
                                block -> block.id() == moved.block().id()
                                        ? new Block(block.id(), parent, block.height(), block.transactions())
                                        : block)
                        .steps()
                : steps.asJava();
    }

    private boolean descends(long id, long ancestor) {
        return id == ancestor || blocks.get(id).exists(block -> descends(block.parent(), ancestor));
    }

    private static Block without(Block block, Predicate<Operation> dropped) {
        return new Block(
                block.id(),
                block.parent(),
                block.height(),
                block.transactions().stream().filter(dropped.negate()).toList());
    }

    private static Vector<Block> blocksIn(Vector<Operation> steps) {
        return steps.flatMap(step -> step instanceof ReceiveBlock receive
                ? Vector.ofAll(receive.missing()).append(receive.block())
                : step instanceof Delivery delivery ? Vector.of(delivery.block()) : Vector.empty());
    }

    private final class Mending {
        /** Where a block's children go: on it, or if it is cut out on its parent, with what they inherit. */
        private record Place<S>(long id, long height, S state, Vector<Operation> inherited) {}

        private final Vector<Operation> kept;
        private final Predicate<Long> stays;
        private final boolean inherit;
        private final UnaryOperator<Block> edit;
        private final java.util.Map<Long, Place<S>> places = new HashMap<>();
        private final java.util.Map<Long, Block> mended = new HashMap<>();

        Mending(Vector<Operation> kept, Predicate<Long> stays, boolean inherit, UnaryOperator<Block> edit) {
            this.kept = kept;
            this.stays = stays;
            this.inherit = inherit;
            this.edit = edit;
            Node<S> root = genesis.tip();
            places.put(root.id(), new Place<>(root.id(), root.height(), root.state(), Vector.empty()));
        }

        List<Operation> steps() {
            Route<S> route = new Route<>(model, genesis);
            for (Operation step : kept) {
                if (step instanceof Delivery delivery) {
                    Block block = mendedBlock(placeOf(delivery.block().id()).id);
                    // One that is on the branch already is a repeat, and nothing is rolled back for it.
                    if (!model.rolls() || !route.add(model.delivery(block))) {
                        route.deliver(block, this::mendedBlock);
                    }
                } else if (step instanceof RollBackward back) {
                    Place<S> target = placeOf(back.to());
                    route.add(new RollBackward(target.id, target.height));
                } else {
                    route.add(step);
                }
            }
            return route.steps();
        }

        private Block mendedBlock(long id) {
            return requireNonNull(mended.get(id));
        }

        private Place<S> placeOf(long id) {
            Place<S> place = places.get(id);
            if (place == null) {
                place = place(edit.apply(blocks.get(id).get()));
                places.put(id, place);
            }
            return place;
        }

        private Place<S> place(Block block) {
            Place<S> parent = placeOf(block.parent());
            Vector<Operation> offered = parent.inherited.appendAll(block.transactions());
            if (!stays.test(block.id())) {
                return inherit ? new Place<>(parent.id, parent.height, parent.state, offered) : parent;
            }
            long id = mended.size() + 1L;
            long height = parent.height + 1;
            Draft<S> draft =
                    new Draft<>(model, any -> true, Sightings.none(), model.begin(parent.state, id, height), 0);
            offered.forEach(draft::include);
            mended.put(id, new Block(id, parent.id, height, draft.transactions()));
            return new Place<>(id, height, draft.state(), Vector.empty());
        }
    }
}
