package dev.chainstep.simulator.quorum;

import com.google.common.collect.Lists;
import dev.chainstep.model.Key;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.simulator.internal.node.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the contracts run on: the block, their storage, and the client that watches them. */
final class Chain {
    private static final Key PAST_BLOCK = QuorumKeys.PAST_BLOCK.key();

    private record Watched(History<?> history, Key pastKey) {}

    private final Journal journal;
    private final Consumer<Key> touch;
    private final Set<Fault> faults;
    private final Slot<Long> block;
    private final Slot<Optional<Long>> lookBack;
    private final List<Watched> watched = new ArrayList<>();

    Chain(Journal journal, Consumer<Key> touch, Set<Fault> faults) {
        this.journal = journal;
        this.touch = touch;
        this.faults = faults;
        Key blockKey = QuorumKeys.BLOCK.key();
        block = new Slot<>(journal, Protocol.FIRST_BLOCK, (old, now) -> touch.accept(blockKey));
        lookBack = new Slot<>(journal, Optional.empty(), this::lookBackMoved);
    }

    Journal journal() {
        return journal;
    }

    boolean has(Fault fault) {
        return faults.contains(fault);
    }

    long block() {
        return block.get();
    }

    void mine(long blocks) {
        block.set(block() + blocks);
    }

    Optional<Long> lookBack() {
        return lookBack.get();
    }

    void lookBackAt(long chosen) {
        lookBack.set(Optional.of(chosen));
    }

    /** The block that the past keys describe; before the first look-back, one at which nothing existed. */
    long pastBlock() {
        return lookBack().orElse(0L);
    }

    void touch(Key key) {
        touch.accept(key);
    }

    /** A slot that shows under these keys. */
    <V extends @Nullable Object> Slot<V> slot(V initial, Key... keys) {
        return new Slot<V>(journal, initial, (old, now) -> touchAll(keys));
    }

    /** A history whose latest value shows under these keys, and whose value at the look-back block under another. */
    <V> History<V> history(Key pastKey, Key... keys) {
        History<V> history = new History<>(this, affected -> {
            touchAll(keys);
            if (lookBack().orElse(-1L) >= affected) {
                touch(pastKey);
            }
        });
        watched.add(new Watched(history, pastKey));
        return history;
    }

    List<Key> pastKeys() {
        return Lists.transform(watched, Watched::pastKey);
    }

    private void touchAll(Key[] keys) {
        for (Key key : keys) {
            touch(key);
        }
    }

    private void lookBackMoved(Optional<Long> from, Optional<Long> to) {
        touch(PAST_BLOCK);
        for (Watched each : watched) {
            if (from.isEmpty() || to.isEmpty() || each.history.indexAt(from.get()) != each.history.indexAt(to.get())) {
                touch(each.pastKey);
            }
        }
    }
}
