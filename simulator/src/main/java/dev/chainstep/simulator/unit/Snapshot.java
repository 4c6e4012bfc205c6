package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What all the stores of a unit hold at one moment. The harness takes and compares one at every commit. */
public final class Snapshot {
    private final ImmutableList<String> names;
    private final Contents[] contents;

    Snapshot(ImmutableList<String> names, Contents[] contents) {
        this.names = names;
        this.contents = contents;
    }

    public static Snapshot of(Map<String, Contents> stores) {
        return new Snapshot(
                ImmutableList.copyOf(stores.keySet()), stores.values().toArray(Contents[]::new));
    }

    public ImmutableMap<String, Contents> stores() {
        return Maps.toMap(names, this::named);
    }

    public Contents named(String store) {
        return contents[indexOf(names, store)];
    }

    public Contents state() {
        return named(Stores.STATE);
    }

    public Contents archive() {
        return named(Stores.ARCHIVE);
    }

    static int indexOf(List<String> stores, String name) {
        int index = stores.indexOf(name);
        if (index < 0) {
            throw new BadInputException(Names.unknown("store", name, stores));
        }
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Snapshot that && names.equals(that.names) && Arrays.equals(contents, that.contents);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(contents);
    }

    @Override
    public String toString() {
        return stores().toString();
    }

    /**
     * What one store holds at one moment. It is immutable, and shares with its predecessor every bucket that a commit left
     * alone: keeping it is free, and comparing two costs only the buckets that were written in between.
     */
    public static final class Contents {
        /** A null value is an absent key. */
        @FunctionalInterface
        public interface DiffVisitor {
            void differs(Key key, @Nullable Value before, @Nullable Value after);
        }

        // A bucket for each key byte; then global keys, spread by namespace so that moving a cursor copies little.
        private static final int GLOBAL_BUCKETS = 61;

        private final Layout layout;

        /** None is empty. */
        private final IdMap<SortedRun> buckets;

        private int hash;

        private Contents(Layout layout, IdMap<SortedRun> buckets) {
            this.layout = layout;
            this.buckets = buckets;
        }

        public static Contents empty(Layout layout) {
            return new Contents(layout, IdMap.empty());
        }

        public @Nullable Value get(Key key) {
            return bucket(bucketOf(key)).get(key);
        }

        public int size() {
            return (int) buckets.sum((number, bucket) -> bucket.size());
        }

        /** Visits every entry, bucket by bucket. */
        public void forEach(BiConsumer<Key, Value> visitor) {
            buckets.forEachEntry((number, bucket) -> bucket.forEach(visitor));
        }

        public NavigableMap<Key, Value> toMap() {
            NavigableMap<Key, Value> entries = new TreeMap<>();
            forEach(entries::put);
            return entries;
        }

        /** These contents after a commit. A null value is a delete. */
        public Contents with(Observation deltas) {
            if (deltas.size() == 0) {
                return this;
            }
            long[] order = new long[deltas.size()];
            for (int i = 0; i < order.length; i++) {
                order[i] = (long) bucketOf(deltas.keyAt(i)) << Integer.SIZE | i;
            }
            Arrays.sort(order);
            IdMap<SortedRun> next = buckets;
            for (int start = 0, end = 0; start < order.length; start = end) {
                int bucket = (int) (order[start] >> Integer.SIZE);
                while (end < order.length && order[end] >> Integer.SIZE == bucket) {
                    end++;
                }
                SortedRun.Delta[] group = new SortedRun.Delta[end - start];
                for (int i = start; i < end; i++) {
                    group[i - start] =
                            new SortedRun.Delta(deltas.keyAt((int) order[i]), deltas.valueAt((int) order[i]));
                }
                SortedRun changed = bucket(bucket).with(group);
                next = changed.size() == 0 ? next.remove(bucket) : next.put(bucket, changed);
            }
            return new Contents(layout, next);
        }

        /** Visits each key whose value differs in later contents of the same layout. */
        public void diff(Contents after, DiffVisitor visitor) {
            buckets.diff(
                    after.buckets,
                    (number, old, now) -> Objects.requireNonNullElse(old, SortedRun.EMPTY)
                            .diff(Objects.requireNonNullElse(now, SortedRun.EMPTY), visitor));
        }

        /** The commit that leads from these contents to others of the same layout. */
        public Batch changesTo(Contents after) {
            Batch changes = new Batch();
            diff(after, (key, old, now) -> changes.deltas().put(key, now));
            return changes;
        }

        void scan(Key namespace, BiConsumer<Key, Value> visitor) {
            if (layout.hasShardedKeys(namespace.segment(0))) {
                scan(namespace, Shard.ALL, visitor);
            }
            bucket(globalBucketOf(namespace)).scan(namespace, visitor);
        }

        void scan(Key namespace, Shard shard, BiConsumer<Key, Value> visitor) {
            layout.checkSharded(namespace.segment(0));
            buckets.forEachBetween(
                    shard.firstByte(), shard.endByte() - 1, (number, bucket) -> bucket.scan(namespace, visitor));
        }

        private SortedRun bucket(int number) {
            return buckets.getOrElse(number, SortedRun.EMPTY);
        }

        private int bucketOf(Key key) {
            int keyByte = layout.keyByte(key);
            return keyByte == Layout.GLOBAL ? globalBucketOf(key) : keyByte;
        }

        private static int globalBucketOf(Key key) {
            return Shard.KEY_BYTES + Math.floorMod(key.segment(0).hashCode(), GLOBAL_BUCKETS);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Contents that && buckets.equals(that.buckets);
        }

        @Override
        public int hashCode() {
            if (hash == 0) {
                hash = buckets.hashCode();
            }
            return hash;
        }

        @Override
        public String toString() {
            return toMap().toString();
        }
    }
}
