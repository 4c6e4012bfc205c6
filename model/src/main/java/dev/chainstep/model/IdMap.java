package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A persistent map from ids (0 or more) to values, in ascending order. Unlike vavr's maps it can {@link #diff} two
 * versions in time proportional to what differs, which keeps a step's cost independent of the size of the state.
 */
public final class IdMap<V> implements Iterable<IdMap.Entry<V>> {
    private static final int BITS = 4;
    private static final int MASK = (1 << BITS) - 1;
    private static final IdMap<?> EMPTY = new IdMap<>(null, 0);

    public record Entry<V>(long id, V value) {}

    /** Told of each id whose value is not the same object in both maps; null is absence. */
    public interface Differences<V> {
        void accept(long id, @Nullable V before, @Nullable V after);
    }

    public interface Visitor<V> {
        void accept(long id, V value);
    }

    public interface Term<V> {
        long of(long id, V value);
    }

    /** A level of the trie. Its children are nodes, or values at the lowest level; one for each bit that is set. */
    private static final class Node {
        final int bitmap;
        final Object[] children;
        final int size;

        Node(int bitmap, Object[] children, int size) {
            this.bitmap = bitmap;
            this.children = children;
            this.size = size;
        }
    }

    private final @Nullable Node root;
    private final int shift;

    private IdMap(@Nullable Node root, int shift) {
        this.root = root;
        this.shift = shift;
    }

    @SuppressWarnings("unchecked")
    public static <V> IdMap<V> empty() {
        return (IdMap<V>) EMPTY;
    }

    public int size() {
        return root == null ? 0 : root.size;
    }

    public boolean isEmpty() {
        return root == null;
    }

    public @Nullable V get(long id) {
        if ((id >>> shift) > MASK || id < 0) {
            return null;
        }
        Object found = root;
        for (int level = shift; level >= 0 && found != null; level -= BITS) {
            found = child((Node) found, (int) (id >>> level) & MASK);
        }
        return found == null ? null : value(found);
    }

    public @Nullable V get(Id id) {
        return get(id.value());
    }

    public V getOrElse(long id, V fallback) {
        V found = get(id);
        return found == null ? fallback : found;
    }

    public boolean contains(long id) {
        return get(id) != null;
    }

    public boolean contains(Id id) {
        return contains(id.value());
    }

    public IdMap<V> put(long id, V value) {
        checkArgument(id >= 0, "an id must be 0 or more, not %s", id);
        int needed = shift;
        while ((id >>> needed) > MASK) {
            needed += BITS;
        }
        Node changed = with(lifted(needed), needed, id, requireNonNull(value));
        return changed == root ? this : new IdMap<>(changed, needed);
    }

    public IdMap<V> put(Id id, V value) {
        return put(id.value(), value);
    }

    public IdMap<V> remove(long id) {
        return contains(id) ? new IdMap<>(with(root, shift, id, null), shift) : this;
    }

    public IdMap<V> remove(Id id) {
        return remove(id.value());
    }

    /** Changes every value in one pass. The parts whose values stay the same objects are shared with this map. */
    public IdMap<V> mapValues(UnaryOperator<V> change) {
        Node changed = root == null ? null : mapped(root, shift, change);
        return changed == root ? this : new IdMap<>(changed, shift);
    }

    private Node mapped(Node node, int level, UnaryOperator<V> change) {
        Object[] children = node.children;
        for (int i = 0; i < children.length; i++) {
            Object old = children[i];
            Object now =
                    level == 0 ? requireNonNull(change.apply(value(old))) : mapped((Node) old, level - BITS, change);
            if (now != old) {
                children = children == node.children ? children.clone() : children;
                children[i] = now;
            }
        }
        return children == node.children ? node : new Node(node.bitmap, children, node.size);
    }

    /** The entry at a position in ascending order, from 0, in logarithmic time. */
    public Entry<V> entryAt(int position) {
        int remaining = Objects.checkIndex(position, size());
        Object found = requireNonNull(root);
        long id = 0;
        for (int level = shift; level >= 0; level -= BITS) {
            Node node = (Node) found;
            int bits = node.bitmap;
            int index = 0;
            while (remaining >= weight(node.children[index], level)) {
                remaining -= weight(node.children[index++], level);
                bits &= bits - 1;
            }
            id |= (long) Integer.numberOfTrailingZeros(bits) << level;
            found = node.children[index];
        }
        return new Entry<>(id, value(found));
    }

    /** One more than the highest id, or 0. */
    public long nextId() {
        return isEmpty() ? 0 : entryAt(size() - 1).id() + 1;
    }

    public Iterable<V> values() {
        return Iterables.transform(this, Entry::value);
    }

    /** Visits each entry in ascending order, in linear time and without making {@link Entry} objects. */
    public void forEachEntry(Visitor<V> visitor) {
        diff(null, root, shift, 0, (id, absent, value) -> visitor.accept(id, requireNonNull(value)));
    }

    /** The sum of a term for each entry, such as the stake behind a vote. */
    public long sum(Term<V> term) {
        long[] sum = {0};
        forEachEntry((id, value) -> sum[0] += term.of(id, value));
        return sum[0];
    }

    /** Visits, in ascending order, what differs between this map and a later version, skipping what they share. */
    public void diff(IdMap<V> after, Differences<V> visitor) {
        int level = Math.max(shift, after.shift);
        diff(lifted(level), after.lifted(level), level, 0, visitor);
    }

    private void diff(@Nullable Node before, @Nullable Node after, int level, long prefix, Differences<V> visitor) {
        int bits = (before == null ? 0 : before.bitmap) | (after == null ? 0 : after.bitmap);
        for (; bits != 0; bits &= bits - 1) {
            int digit = Integer.numberOfTrailingZeros(bits);
            Object old = child(before, digit);
            Object now = child(after, digit);
            if (old == now) {
                continue;
            }
            long id = prefix | ((long) digit << level);
            if (level == 0) {
                visitor.accept(id, old == null ? null : value(old), now == null ? null : value(now));
            } else {
                diff((Node) old, (Node) now, level - BITS, id, visitor);
            }
        }
    }

    @Override
    public Iterator<Entry<V>> iterator() {
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return position < size();
            }

            @Override
            public Entry<V> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return entryAt(position++);
            }
        };
    }

    private @Nullable Node lifted(int level) {
        Node node = root;
        for (int at = shift; at < level && node != null; at += BITS) {
            node = new Node(1, new Object[] {node}, node.size);
        }
        return node;
    }

    private static @Nullable Node with(@Nullable Node node, int level, long id, @Nullable Object value) {
        int digit = (int) (id >>> level) & MASK;
        Object old = child(node, digit);
        Object now = level == 0 ? value : with((Node) old, level - BITS, id, value);
        if (now == old) {
            return node;
        }
        int bit = 1 << digit;
        if (node == null) {
            return new Node(bit, new Object[] {now}, 1);
        }
        int size = node.size - weight(old, level) + weight(now, level);
        int index = Integer.bitCount(node.bitmap & (bit - 1));
        int bitmap = now == null ? node.bitmap & ~bit : node.bitmap | bit;
        Object[] children = Arrays.copyOf(node.children, Integer.bitCount(bitmap));
        if (now == null) {
            System.arraycopy(node.children, index + 1, children, index, children.length - index);
        } else {
            if (old == null) {
                System.arraycopy(node.children, index, children, index + 1, node.children.length - index);
            }
            children[index] = now;
        }
        return size == 0 ? null : new Node(bitmap, children, size);
    }

    private static @Nullable Object child(@Nullable Node node, int digit) {
        int bit = 1 << digit;
        return node == null || (node.bitmap & bit) == 0
                ? null
                : node.children[Integer.bitCount(node.bitmap & (bit - 1))];
    }

    private static int weight(@Nullable Object child, int level) {
        return child == null ? 0 : level == 0 ? 1 : ((Node) child).size;
    }

    @SuppressWarnings("unchecked")
    private V value(Object stored) {
        return (V) stored;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof IdMap<?> that && size() == that.size() && Iterables.elementsEqual(this, that));
    }

    @Override
    public int hashCode() {
        return ImmutableList.copyOf(this).hashCode();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        forEach(entry -> text.add(entry.id() + ": " + entry.value()));
        return text.toString();
    }
}
