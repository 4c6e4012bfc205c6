package dev.chainstep.engine.internal.blocks;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.BlockOperation.RollBackward;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.KnownDefect;
import io.vavr.collection.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** Steps that bring blocks to a follower of either style, worked out on the model before any is sent. */
final class Route<S> {
    private final TreeModel<?, S> model;
    private final List<Operation> steps = new ArrayList<>();
    private final Vector<KnownDefect<Tree<S>>> avoided;
    private Tree<S> tree;

    Route(TreeModel<?, S> model, Tree<S> from) {
        this(model, from, Vector.empty());
    }

    Route(TreeModel<?, S> model, Tree<S> from, Vector<KnownDefect<Tree<S>>> avoided) {
        this.model = model;
        this.avoided = avoided;
        tree = from;
    }

    Tree<S> tree() {
        return tree;
    }

    List<Operation> steps() {
        return steps;
    }

    /** Adds a step, unless it is impossible or meets a defect. */
    @CanIgnoreReturnValue
    boolean add(Operation step) {
        Tree<S> next = avoided.exists(defect -> defect.isMetBy().test(tree, step)) ? null : model.follow(tree, step);
        if (next != null) {
            tree = next;
            steps.add(step);
        }
        return next != null;
    }

    /** Sends a block. A SUT that is told to roll is first brought to its parent. */
    @CanIgnoreReturnValue
    boolean deliver(Block block) {
        Node<S> parent = tree.nodes().get(block.parent());
        return (!model.rolls() || (parent != null && rollTo(parent))) && add(model.delivery(block));
    }

    /** Sends a block that may be early. */
    @CanIgnoreReturnValue
    boolean deliver(Block block, LongFunction<Block> byId) {
        List<Block> missing = new ArrayList<>();
        for (long id = block.parent();
                !tree.nodes().contains(id);
                id = missing.get(0).parent()) {
            missing.add(0, byId.apply(id));
        }
        return missing.isEmpty() ? deliver(block) : add(new ReceiveBlock(block, missing));
    }

    @CanIgnoreReturnValue
    boolean rollTo(Node<S> target) {
        Node<S> fork = target.forkPoint(tree.tip());
        return (fork.equals(tree.tip()) || add(new RollBackward(fork.id(), fork.height())))
                && target.since(fork).forAll(node -> add(model.delivery(node.block())));
    }
}
