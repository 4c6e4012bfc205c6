package dev.chainstep.engine.internal.blocks;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.Delivery;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.Operation;
import io.vavr.collection.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/**
 * Mends an edited trace: blocks get new parents, heights and ids, and the transactions and steps that the model no
 * longer accepts are left out.
 */
final class Mending<S> {
    /** Where a block's children go: on it, or if it is cut out on its parent, with what they inherit. */
    private record Place<S>(long id, long height, S state, Vector<Operation> inherited) {}

    private final TreeModel<?, S> model;
    private final Tree<S> genesis;
    private final LongFunction<Block> edited;
    private final LongPredicate cutOut;
    private final Map<Long, Place<S>> places = new HashMap<>();
    private final Map<Long, Block> mended = new HashMap<>();

    /** The children of a block that is cut out inherit the transactions that its edited form has. */
    Mending(TreeModel<?, S> model, Tree<S> genesis, LongFunction<Block> edited, LongPredicate cutOut) {
        this.model = model;
        this.genesis = genesis;
        this.edited = edited;
        this.cutOut = cutOut;
        Node<S> root = genesis.tip();
        places.put(root.id(), new Place<>(root.id(), root.height(), root.state(), Vector.empty()));
    }

    List<Operation> mend(Iterable<Operation> steps) {
        Route<S> route = new Route<>(model, genesis);
        for (Operation step : steps) {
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
            place = place(edited.apply(id));
            places.put(id, place);
        }
        return place;
    }

    private Place<S> place(Block block) {
        Place<S> parent = placeOf(block.parent());
        Vector<Operation> offered = parent.inherited.appendAll(block.transactions());
        if (cutOut.test(block.id())) {
            return new Place<>(parent.id, parent.height, parent.state, offered);
        }
        long id = mended.size() + 1L;
        long height = parent.height + 1;
        Draft<S> draft = new Draft<>(model, any -> true, Sightings.none(), model.begin(parent.state, id, height), 0);
        offered.forEach(draft::include);
        mended.put(id, new Block(id, parent.id, height, draft.transactions()));
        return new Place<>(id, height, draft.state(), Vector.empty());
    }
}
