package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.Operation;
import io.vavr.collection.HashSet;
import io.vavr.collection.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A block in the tree, with the user's state after it. Nodes of one trace are equal if their blocks are.
 *
 * @param sent null for the genesis, as is its parent
 * @param time the slot, which ticks in blocks move
 * @param onBranch the transactions of this block and of all before it
 */
record Node<S>(@Nullable Block sent, @Nullable Node<S> parent, S state, long time, HashSet<Operation> onBranch) {
    long id() {
        return sent == null ? BlockOperation.GENESIS : sent.id();
    }

    long height() {
        return sent == null ? BlockOperation.GENESIS : sent.height();
    }

    Block block() {
        return Objects.requireNonNull(sent);
    }

    /** The block so many before this one, or the genesis. */
    Node<S> back(long blocks) {
        Node<S> node = this;
        for (long left = blocks; left > 0 && node.parent != null; left--) {
            node = node.parent;
        }
        return node;
    }

    /** The last block that two branches share. */
    Node<S> forkPoint(Node<S> other) {
        Node<S> ours = back(height() - other.height());
        Node<S> theirs = other.back(other.height() - height());
        while (ours.id() != theirs.id()) {
            ours = ours.back(1);
            theirs = theirs.back(1);
        }
        return ours;
    }

    boolean isOnBranchOf(Node<S> tip) {
        return tip.back(tip.height() - height()).id() == id();
    }

    /** The blocks after an ancestor up to this one, oldest first. */
    List<Node<S>> since(Node<S> ancestor) {
        List<Node<S>> path = List.empty();
        for (Node<S> node = this; node.height() > ancestor.height(); node = node.back(1)) {
            path = path.prepend(node);
        }
        return path;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node<?> node && Objects.equals(sent, node.sent);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id());
    }

    @Override
    public String toString() {
        return "block " + id();
    }
}
