package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The transactions that a SUT has seen, in a block or announced. A tick is none.
 *
 * @param byHash each under its id if it is {@link Hashed}, and otherwise under itself
 */
record Sightings<S>(List<Sighting<S>> newestFirst, HashMap<Object, Operation> byHash) {
    /** A transaction, with the states around it where it was first accepted. */
    record Sighting<S>(Operation transaction, S before, S after) {}

    static <S> Sightings<S> none() {
        return new Sightings<>(List.empty(), HashMap.empty());
    }

    Sightings<S> with(Operation transaction, S before, S after) {
        return transaction instanceof ClockOperation || hasHashOf(transaction)
                ? this
                : new Sightings<>(
                        newestFirst.prepend(new Sighting<>(transaction, before, after)),
                        byHash.put(hashOf(transaction), transaction));
    }

    boolean hasHashOf(Operation transaction) {
        return byHash.containsKey(hashOf(transaction));
    }

    /** Whether another transaction has its id. */
    boolean clashesWith(Operation transaction) {
        return transaction instanceof Hashed
                && byHash.get(hashOf(transaction)).exists(other -> !other.equals(transaction));
    }

    /** Oldest first. */
    java.util.List<Operation> offBranch(Node<S> tip) {
        return newestFirst
                .foldLeft(
                        List.<Operation>empty(),
                        (later, seen) ->
                                tip.onBranch().contains(seen.transaction) ? later : later.prepend(seen.transaction))
                .toJavaList();
    }

    private static Object hashOf(Operation transaction) {
        return transaction instanceof Hashed hashed ? (Object) hashed.id().value() : transaction;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sightings<?> sightings && byHash.equals(sightings.byHash);
    }

    @Override
    public int hashCode() {
        return byHash.size();
    }
}
