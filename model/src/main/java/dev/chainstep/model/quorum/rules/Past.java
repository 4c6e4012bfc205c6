package dev.chainstep.model.quorum.rules;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.IdMap;
import org.jspecify.annotations.Nullable;

/**
 * What was true at the end of each earlier block, and which block the {@code past/} keys describe.
 *
 * @param closed for each tick in turn, the books that held from its first block until the next tick's
 * @param lookBack null until the first {@code lookBack}
 */
public record Past(IdMap<Closed> closed, @Nullable Long lookBack) {
    static final Past NONE = new Past(IdMap.empty(), null);

    public record Closed(long block, Books books) {}

    Past closing(long block, Books books) {
        return new Past(closed.put(closed.size(), new Closed(block, books)), lookBack);
    }

    Past lookingAt(long block) {
        return new Past(closed, block);
    }

    /** The books at the end of a block before the current one. */
    Books at(long block) {
        Books found = Books.NONE;
        for (int low = 0, high = closed.size() - 1; low <= high; ) {
            int middle = (low + high) >>> 1;
            Closed candidate = requireNonNull(closed.get(middle));
            if (candidate.block() <= block) {
                found = candidate.books();
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return found;
    }
}
