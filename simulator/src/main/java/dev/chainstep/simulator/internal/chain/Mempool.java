package dev.chainstep.simulator.internal.chain;

import dev.chainstep.model.Operation;
import dev.chainstep.model.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Transactions that wait for a block. They leave it late, in any order, twice or never. */
final class Mempool {
    private static final int CAPACITY = 64;

    private final IntUnaryOperator below;
    private final List<Operation> waiting = new ArrayList<>();

    Mempool(IntUnaryOperator below) {
        this.below = below;
    }

    void offer(Operation operation) {
        if (operation instanceof Transaction && waiting.size() < CAPACITY) {
            waiting.add(operation);
        }
    }

    /** The transaction that enters a block now, if any does. */
    @Nullable
    Operation poll() {
        if (waiting.isEmpty() || below.applyAsInt(2) == 0) {
            return null;
        }
        int index = below.applyAsInt(3) == 0 ? below.applyAsInt(waiting.size()) : 0;
        return switch (below.applyAsInt(8)) {
            case 0 -> waiting.get(index);
            case 1, 2 -> {
                waiting.remove(index);
                yield null;
            }
            default -> waiting.remove(index);
        };
    }
}
