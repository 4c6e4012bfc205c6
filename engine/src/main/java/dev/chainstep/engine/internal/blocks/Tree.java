package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.BlockOperation.ReceiveBlock;
import dev.chainstep.model.IdMap;
import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a follower's model: all that it has been sent, and the branch that it is on.
 *
 * @param config the user's config
 * @param tip the end of the best branch, or of one of them at a tie
 * @param longest the blocks of the greatest height
 * @param early the steps that brought blocks whose parent has not come
 * @param latest the highest {@link Node#time} reached
 * @param history the last result of the user's history rule
 * @param shown what a client sees, which is behind after a hurried step
 */
record Tree<S>(
        Record config,
        IdMap<Node<S>> nodes,
        Node<S> tip,
        List<Node<S>> longest,
        List<ReceiveBlock> early,
        Sightings<S> seen,
        long latest,
        @Nullable Object history,
        Shown<S> shown,
        boolean hurried) {
    record Shown<S>(Node<S> tip, @Nullable Object history) {}

    static <S> Tree<S> of(Record config, Node<S> genesis, @Nullable Object history) {
        return new Tree<>(
                config,
                IdMap.<Node<S>>empty().put(genesis.id(), genesis),
                genesis,
                List.of(genesis),
                List.empty(),
                Sightings.none(),
                genesis.time(),
                history,
                new Shown<>(genesis, history),
                false);
    }

    Tree<S> with(Node<S> node) {
        long lead = node.height() - longest.head().height();
        return new Tree<>(
                config,
                nodes.put(node.id(), node),
                tip,
                lead > 0 ? List.of(node) : lead == 0 ? longest.append(node) : longest,
                early.filter(step -> step.block().id() != node.id()),
                seen,
                Math.max(latest, node.time()),
                history,
                shown,
                hurried);
    }

    Tree<S> withEarly(ReceiveBlock step) {
        return new Tree<>(config, nodes, tip, longest, early.append(step), seen, latest, history, shown, hurried);
    }

    Tree<S> withSeen(Sightings<S> more) {
        return new Tree<>(config, nodes, tip, longest, early, more, latest, history, shown, hurried);
    }

    Tree<S> hurrying() {
        return new Tree<>(config, nodes, tip, longest, early, seen, latest, history, shown, true);
    }

    /** Ends a step. */
    Tree<S> at(Node<S> best, @Nullable Object remembered) {
        Shown<S> now = hurried ? shown : new Shown<>(best, remembered);
        return new Tree<>(config, nodes, best, longest, early, seen, latest, remembered, now, false);
    }

    long nextId() {
        return early.flatMap(step -> List.ofAll(step.missing()).append(step.block()))
                .foldLeft(nodes.nextId(), (next, block) -> Math.max(next, block.id() + 1));
    }

    /** The block with this id, whether or not its parent has come. */
    @Nullable
    Block sent(long id) {
        Node<S> node = nodes.get(id);
        return node == null
                ? early.map(ReceiveBlock::block).find(block -> block.id() == id).getOrNull()
                : node.sent();
    }

    /** Whether another block has its id, even if only as one that an early block is missing. */
    boolean clashesWith(Block block) {
        return early.flatMap(ReceiveBlock::missing)
                .append(sent(block.id()))
                .exists(other -> other != null && other.id() == block.id() && !other.equals(block));
    }
}
