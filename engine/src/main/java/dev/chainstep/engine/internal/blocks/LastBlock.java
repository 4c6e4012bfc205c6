package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.Operation;
import java.util.HashSet;
import java.util.Set;

/** The block that a SUT has written last once it has caught up, and whether seeing that id proves that it has. */
final class LastBlock {
    private final Set<Long> received = new HashSet<>();

    /** What the SUT may show before it has caught up. */
    private final Set<Long> stale = new HashSet<>();

    private long id = BlockOperation.GENESIS;
    private long height;

    void follow(Operation step) {
        stale.add(id);
        if (step instanceof BlockOperation.RollBackward back) {
            id = back.to();
            height = back.height();
        } else if (step instanceof BlockOperation.Delivery delivery && !isRepeat(delivery)) {
            id = delivery.block().id();
            height = delivery.block().height();
        }
    }

    private boolean isRepeat(BlockOperation.Delivery step) {
        return step instanceof BlockOperation.RollForward
                ? step.block().height() <= height
                : !received.add(step.block().id());
    }

    long id() {
        return id;
    }

    boolean isProof() {
        return !stale.contains(id);
    }

    void caughtUp() {
        stale.clear();
    }
}
