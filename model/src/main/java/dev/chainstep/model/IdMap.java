package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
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
    private static final int BITS = 5;
    private static final int MASK = (1 << BITS) - 1;
    private static final IdMap<?> EMPTY = new IdMap<>(0, 0, 0, new Object[0], 0);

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

    // A map is a node of a trie that skips the levels at which its ids do not differ, so a few close ids are one node.

    /** What its ids have in common above this level. */
    private final long prefix;

    /** Where the digit of this level is in an id; 0 in a leaf. */
    private final int shift;

    private final int bitmap;

    /** One for each bit that is set: values in a leaf, and otherwise two or more maps. */
    private final Object[] children;

    private final int size;

    private IdMap(long prefix, int shift, int bitmap, Object[] children, int size) {
        this.prefix = prefix;
        this.shift = shift;
        this.bitmap = bitmap;
        this.children = children;
        this.size = size;
    }

    @SuppressWarnings("unchecked")
    public static <V> IdMap<V> empty() {
        return (IdMap<V>) EMPTY;
    }

    public static <V> IdMap<V> copyOf(Map<Long, V> entries) {
        IdMap<V> map = empty();
        for (Map.Entry<Long, V> entry : entries.entrySet()) {
            map = map.put(entry.getKey(), entry.getValue());
        }
        return map;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public @Nullable V get(long id) {
        IdMap<V> leaf = shift == 0 ? this : leafFor(id);
        return leaf.covers(id) ? leaf.value(digit(id, 0)) : null;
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
        return with(id, requireNonNull(value));
    }

    public IdMap<V> put(Id id, V value) {
        return put(id.value(), value);
    }

    public IdMap<V> remove(long id) {
        return contains(id) ? with(id, null) : this;
    }

    public IdMap<V> remove(Id id) {
        return remove(id.value());
    }

    /** Changes every value in one pass. The parts whose values stay the same objects are shared with this map. */
    public IdMap<V> mapValues(UnaryOperator<V> change) {
        Object[] changed = children;
        for (int i = 0; i < children.length; i++) {
            Object now = shift == 0 ? requireNonNull(change.apply(valueIn(i))) : mapIn(i).mapValues(change);
            if (now != children[i]) {
                changed = changed == children ? children.clone() : changed;
                changed[i] = now;
            }
        }
        return changed == children ? this : new IdMap<>(prefix, shift, bitmap, changed, size);
    }

    /** The entry at a position in ascending order, from 0, in logarithmic time. */
    public Entry<V> entryAt(int position) {
        return new Entry<>(idAt(position), valueAt(position));
    }

    /** The value of {@link #entryAt}. */
    public V valueAt(int position) {
        return shift == 0 ? valueIn(position) : requireNonNull(get(idAt(position)));
    }

    /** The id of {@link #entryAt}. */
    public long idAt(int position) {
        int remaining = Objects.checkIndex(position, size);
        IdMap<V> node = this;
        while (node.shift > 0) {
            // From the end, because the newest ids are asked for most.
            int index = node.children.length;
            for (remaining -= node.size; remaining < 0; ) {
                remaining += node.mapIn(--index).size;
            }
            node = node.mapIn(index);
        }
        int bits = node.bitmap;
        for (; remaining > 0; remaining--) {
            bits &= bits - 1;
        }
        return node.prefix | Integer.numberOfTrailingZeros(bits);
    }

    /** One more than the highest id, or 0. */
    public long nextId() {
        return isEmpty() ? 0 : idAt(size - 1) + 1;
    }

    /** The lowest id that is at least this one, or -1. */
    public long firstIdFrom(long least) {
        if (isEmpty() || (least > prefix && !covers(least))) {
            return -1;
        }
        for (int digits = bitmap & (-1 << digit(Math.max(least, prefix), shift)); digits != 0; digits &= digits - 1) {
            int digit = Integer.numberOfTrailingZeros(digits);
            long found = shift == 0 ? prefix | digit : mapIn(indexOf(digit)).firstIdFrom(least);
            if (found >= 0) {
                return found;
            }
        }
        return -1;
    }

    public Iterable<V> values() {
        return Iterables.transform(this, Entry::value);
    }

    /** Visits each entry in ascending order, in linear time and without making {@link Entry} objects. */
    public void forEachEntry(Visitor<V> visitor) {
        for (Cursor<V> at = new Cursor<>(this); at.advance(); ) {
            visitor.accept(at.id, at.value());
        }
    }

    /** Visits the entries from one id to another, both included, in ascending order. */
    public void forEachBetween(long low, long high, Visitor<V> visitor) {
        long last = prefix | (~(-1L << shift << BITS) & Long.MAX_VALUE);
        if (high < prefix || low > last) {
            return;
        }
        int digits = bitmap
                & (-1 << digit(Math.max(low, prefix), shift))
                & (-1 >>> (MASK - digit(Math.min(high, last), shift)));
        for (; digits != 0; digits &= digits - 1) {
            int digit = Integer.numberOfTrailingZeros(digits);
            if (shift == 0) {
                visitor.accept(prefix | digit, valueIn(indexOf(digit)));
            } else {
                mapIn(indexOf(digit)).forEachBetween(low, high, visitor);
            }
        }
    }

    /** The sum of a term for each entry, such as the stake behind a vote. */
    public long sum(Term<V> term) {
        long sum = 0;
        for (Cursor<V> at = new Cursor<>(this); at.advance(); ) {
            sum += term.of(at.id, at.value());
        }
        return sum;
    }

    /** Visits, in ascending order, what differs between this map and a later version, skipping what they share. */
    public void diff(IdMap<V> after, Differences<V> visitor) {
        if (after == this) {
            return;
        }
        int level = levelAbove(after);
        int bits = digitsAt(level) | after.digitsAt(level);
        if (level == shift && level == after.shift) {
            bits &= ~sharedDigits(after);
        }
        for (; bits != 0; bits &= bits - 1) {
            int digit = Integer.numberOfTrailingZeros(bits);
            if (level > 0) {
                part(level, digit).diff(after.part(level, digit), visitor);
            } else if (child(digit) != after.child(digit)) {
                visitor.accept((isEmpty() ? after.prefix : prefix) | digit, value(digit), after.value(digit));
            }
        }
    }

    /** Digits under which two nodes of one level have the same child: those below the first that only one of them has. */
    private int sharedDigits(IdMap<V> other) {
        int aligned = bitmap & (Integer.lowestOneBit(bitmap ^ other.bitmap) - 1);
        int shared = 0;
        for (int index = 0; aligned != 0; aligned &= aligned - 1, index++) {
            shared |= children[index] == other.children[index] ? aligned & -aligned : 0;
        }
        return shared;
    }

    @Override
    public Iterator<Entry<V>> iterator() {
        Cursor<V> at = new Cursor<>(this);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return at.visited < size;
            }

            @Override
            public Entry<V> next() {
                if (!at.advance()) {
                    throw new NoSuchElementException();
                }
                return new Entry<>(at.id, at.value());
            }
        };
    }

    /** Walks the entries without recursion, so that a visitor is compiled into its caller. */
    private static final class Cursor<V> {
        private final IdMap<V> map;
        private IdMap<V> leaf;
        private int digitsLeft;
        private int index;
        private int visited;
        private long id;

        Cursor(IdMap<V> map) {
            this.map = map;
            leaf = map;
        }

        boolean advance() {
            if (visited == map.size) {
                return false;
            } else if (digitsLeft == 0) {
                enter(map.shift == 0 ? map : map.leafFor(map.idAt(visited)));
            }
            step();
            return true;
        }

        private void enter(IdMap<V> next) {
            leaf = next;
            digitsLeft = next.bitmap;
            index = -1;
        }

        private void step() {
            id = leaf.prefix | Integer.numberOfTrailingZeros(digitsLeft);
            digitsLeft &= digitsLeft - 1;
            index++;
            visited++;
        }

        V value() {
            return leaf.valueIn(index);
        }
    }

    /** With an id's value replaced, or removed if the value is null, when the id must be present. */
    private IdMap<V> with(long id, @Nullable Object value) {
        if (isEmpty() || !covers(id)) {
            return joined(new IdMap<>(id & ~MASK, 0, 1 << digit(id, 0), new Object[] {value}, 1));
        }
        int digit = digit(id, shift);
        if (shift == 0) {
            return withChild(digit, value, (value == null ? 0 : 1) - (bitmap >>> digit & 1));
        }
        IdMap<V> old = part(shift, digit);
        IdMap<V> now = old.with(id, value);
        return withChild(digit, now.isEmpty() ? null : now, now.size - old.size);
    }

    /** With a leaf that lies outside this node. */
    private IdMap<V> joined(IdMap<V> leaf) {
        if (isEmpty()) {
            return leaf;
        }
        int level = levelAbove(leaf);
        Object[] both = prefix < leaf.prefix ? new Object[] {this, leaf} : new Object[] {leaf, this};
        return new IdMap<>(
                prefix >>> level >>> BITS << BITS << level,
                level,
                digitsAt(level) | leaf.digitsAt(level),
                both,
                size + 1);
    }

    private IdMap<V> withChild(int digit, @Nullable Object child, int growth) {
        Object old = child(digit);
        int index = indexOf(digit);
        if (child == old) {
            return this;
        } else if (child == null && children.length == (shift == 0 ? 1 : 2)) {
            return shift == 0 ? empty() : mapIn(1 - index);
        }
        int digits = child == null ? bitmap & ~(1 << digit) : bitmap | 1 << digit;
        return new IdMap<>(
                prefix,
                shift,
                digits,
                child == null ? without(index) : old == null ? inserted(index, child) : replaced(index, child),
                size + growth);
    }

    private Object[] replaced(int index, Object child) {
        if (children.length == 1) {
            return new Object[] {child};
        }
        Object[] changed = children.clone();
        changed[index] = child;
        return changed;
    }

    private Object[] inserted(int index, Object child) {
        Object[] changed = Arrays.copyOf(children, children.length + 1, Object[].class);
        for (int i = children.length; i > index; i--) {
            changed[i] = children[i - 1];
        }
        changed[index] = child;
        return changed;
    }

    private Object[] without(int index) {
        Object[] changed = new Object[children.length - 1];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = children[i < index ? i : i + 1];
        }
        return changed;
    }

    /** The only leaf that can hold an id. */
    private IdMap<V> leafFor(long id) {
        IdMap<V> node = this;
        while (node.shift > 0) {
            node = node.part(node.shift, digit(id, node.shift));
        }
        return node;
    }

    /** The lowest level at which one node could hold the ids of both maps. */
    private int levelAbove(IdMap<V> other) {
        long differing = isEmpty() || other.isEmpty() ? 0 : prefix ^ other.prefix;
        int highestBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(differing | 1);
        return Math.max(highestBit / BITS * BITS, Math.max(shift, other.shift));
    }

    /** The digits that its ids have at its own level or a higher one. */
    private int digitsAt(int level) {
        return level == shift || isEmpty() ? bitmap : 1 << digit(prefix, level);
    }

    /** The entries with this digit, at its own level or a higher one, above the leaves. */
    private IdMap<V> part(int level, int digit) {
        if ((digitsAt(level) >>> digit & 1) == 0) {
            return empty();
        }
        return level == shift ? mapIn(indexOf(digit)) : this;
    }

    private boolean covers(long id) {
        return (id ^ prefix) >>> shift >>> BITS == 0;
    }

    private static int digit(long id, int level) {
        return (int) (id >>> level) & MASK;
    }

    private int indexOf(int digit) {
        return Integer.bitCount(bitmap & ((1 << digit) - 1));
    }

    private @Nullable Object child(int digit) {
        return (bitmap >>> digit & 1) == 0 ? null : children[indexOf(digit)];
    }

    @SuppressWarnings("unchecked")
    private @Nullable V value(int digit) {
        return (V) child(digit);
    }

    @SuppressWarnings("unchecked")
    private V valueIn(int index) {
        return (V) children[index];
    }

    @SuppressWarnings("unchecked")
    private IdMap<V> mapIn(int index) {
        return (IdMap<V>) children[index];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        // The same ids always make the same nodes.
        return other == this
                || (other instanceof IdMap<?> that
                        && prefix == that.prefix
                        && shift == that.shift
                        && bitmap == that.bitmap
                        && Arrays.equals(children, that.children));
    }

    @Override
    public int hashCode() {
        return 31 * (Long.hashCode(prefix) + bitmap) + Arrays.hashCode(children);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        forEach(entry -> text.add(entry.id() + ": " + entry.value()));
        return text.toString();
    }
}
