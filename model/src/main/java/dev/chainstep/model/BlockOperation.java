package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** What a SUT that follows blocks is sent. The system's own operations travel inside these, as transactions. */
public sealed interface BlockOperation extends Operation {
    /** The id and the height of the block from which every chain starts. It is never sent. */
    long GENESIS = 0;

    ImmutableList<Class<? extends Operation>> TYPES =
            ImmutableList.of(ReceiveBlock.class, RollForward.class, RollBackward.class, Announce.class, Hurry.class);

    /** A block's id stands for its hash: two blocks with one id are equal. */
    record Block(long id, long parent, long height, List<Operation> transactions) {
        public Block {
            checkArgument(id > GENESIS && height > GENESIS, "a block's id and height must be 1 or more");
            checkArgument(parent >= GENESIS && parent != id, "a block's parent must be another block, or 0");
            transactions = List.copyOf(transactions);
        }
    }

    /**
     * A transaction with a component {@code id} that stands for its hash. The chain never gives one id to two
     * different transactions, even on different branches: it picks a new id instead.
     */
    interface Hashed extends Transaction {
        Id id();
    }

    /** A step that brings a block. */
    sealed interface Delivery extends BlockOperation {
        Block block();
    }

    /**
     * A block on any branch, for a SUT that chooses the longest itself.
     *
     * @param missing for a block that comes early, the blocks between the SUT's tree and it, oldest first. An adapter
     *     may need them to compute hashes, and must not pass them on
     */
    record ReceiveBlock(Block block, @Default("[]") List<Block> missing) implements Delivery {
        public ReceiveBlock(Block block) {
            this(block, List.of());
        }
    }

    /** The next block of the SUT's branch. */
    record RollForward(Block block) implements Delivery {}

    /** Undoes every block after the one with this id and height. */
    record RollBackward(long to, long height) implements BlockOperation {}

    /** A transaction that is in no block yet. */
    record Announce(Operation transaction) implements BlockOperation {}

    /** A SUT that lags is not waited for after the next step, so that its work piles up. No SUT sees this one. */
    record Hurry() implements BlockOperation {}
}
