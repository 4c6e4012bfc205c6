package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.pins.Pins;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Value;
import io.vavr.collection.Seq;
import io.vavr.collection.Traversable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.sessions.JqwikSession;
import net.jqwik.engine.execution.lifecycle.CurrentTestDescriptor;

/**
 * Cheap random choices for one trace. The seed decides them all, on any machine and JDK. The guided search steers them,
 * but only to values that they could have had by chance.
 */
public class Draw {
    private static final int ARBITRARY_SIZE = 1000;
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    /** In a range that is wider than this, the bounds get one draw in so many, which is more than their share. */
    private static final int BOUND_ODDS = 32;

    private final Pins pins;

    /** Never changed, but replaced, since draws that go on from one another share it. */
    private Map<Object, Object> chosen;

    private long position;

    private Draw(long seed, Pins pins) {
        position = seed;
        this.pins = pins;
        chosen = Map.of();
    }

    /** For the search: it goes on from another draw of the trace, and leaves that as it is. */
    protected Draw(Draw earlier) {
        position = earlier.position;
        pins = earlier.pins;
        chosen = earlier.chosen;
    }

    public static Draw seeded(long seed) {
        return seeded(seed, Pins.NONE);
    }

    public static Draw seeded(long seed, Pins pins) {
        return new Draw(seed, pins);
    }

    /** Any long. The JDK's bounded draws are free to change between releases, so all others are made from this. */
    public long anyLong() {
        long drawn = hash(position);
        position += GOLDEN_GAMMA;
        return drawn;
    }

    /** The first {@link #anyLong} of a seed (SplitMix64), for a choice that must be the same whenever it is made. */
    public static long hash(long seed) {
        long bits = seed + GOLDEN_GAMMA;
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return bits ^ bits >>> 31;
    }

    /** From 0 up to, but not including, the bound. */
    public int below(int bound) {
        checkArgument(bound > 0, "nothing to draw from");
        return (int) (((anyLong() >>> 32) * bound) >>> 32);
    }

    /** Both ends included, and tried often even in a wide range. */
    public int between(int low, int high) {
        return (int) between((long) low, (long) high);
    }

    public long between(long low, long high) {
        checkArgument(low <= high, "nothing lies between %s and %s", low, high);
        long span = high - low + 1;
        if (span > 0) {
            long bits = anyLong();
            return span > 2 * BOUND_ODDS && asksForBound(bits)
                    ? ((bits & 1) == 0 ? low : high)
                    : low + (bits >>> 1) % span;
        }
        return between(BigInteger.valueOf(low), BigInteger.valueOf(high)).longValue();
    }

    public BigInteger between(BigInteger low, BigInteger high) {
        checkArgument(low.compareTo(high) <= 0, "nothing lies between %s and %s", low, high);
        BigInteger span = high.subtract(low).add(BigInteger.ONE);
        BigInteger bits = BigInteger.ZERO;
        for (int drawn = 0; drawn < span.bitLength() + Integer.SIZE; drawn += Long.SIZE - 1) {
            bits = bits.shiftLeft(Long.SIZE - 1).or(BigInteger.valueOf(anyLong() >>> 1));
        }
        return asksForBound(bits.longValue()) ? (bits.testBit(0) ? high : low) : low.add(bits.mod(span));
    }

    private static boolean asksForBound(long bits) {
        return hash(bits) % BOUND_ODDS == 0;
    }

    public boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    public boolean percent(int chance) {
        return below(100) < chance;
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** The collection's order must not depend on identity hashes. */
    public <T> T oneOf(Traversable<T> choices) {
        int index = below(choices.size());
        return choices instanceof Seq<T> sequence
                ? sequence.get(index)
                : choices.iterator().drop(index).next();
    }

    public <V> IdMap.Entry<V> oneOf(IdMap<V> choices) {
        return choices.entryAt(below(choices.size()));
    }

    public <E extends Enum<E>> E oneOf(Class<E> type) {
        return among(type.getEnumConstants());
    }

    @SafeVarargs
    public final <T> T among(T... choices) {
        return choices[below(choices.length)];
    }

    /** Each item with this chance in a hundred, in their order. */
    public <T> List<T> someOf(Iterable<T> items, int percent) {
        List<T> some = new ArrayList<>();
        for (T item : items) {
            if (percent(percent)) {
                some.add(item);
            }
        }
        return some;
    }

    public <T> List<T> shuffled(Iterable<T> items) {
        List<T> shuffled = new ArrayList<>();
        for (T item : items) {
            shuffled.add(item);
            Collections.swap(shuffled, shuffled.size() - 1, below(shuffled.size()));
        }
        return shuffled;
    }

    /** Makes a choice at its first use in a trace, and keeps it. The function is the key: hold it in a constant. */
    @SuppressWarnings("unchecked")
    public <T> T once(Function<Draw, T> choice) {
        return (T) remembered(choice, choice);
    }

    /** Whether this trace has not asked about an equal value before, as for an id that must be new. */
    public boolean isFirstUse(Object value) {
        boolean isFirst = !chosen.containsKey(value);
        remembered(value, draw -> true);
        return isFirst;
    }

    /** This trace's value of a setting. */
    public String setting(Setting setting) {
        return (String) remembered(setting, draw -> settingAnew(setting));
    }

    /** A value of a setting for one of several things in a trace, so that they can differ. */
    public String settingAnew(Setting setting) {
        return oneOf(pins.choicesFor(setting.name(), setting.values()));
    }

    /** The value to which {@code --set} pins a config field, for a generator whose other fields depend on it. */
    public Optional<Value> pinned(String field) {
        return pins.configField(field);
    }

    /** A value from any jqwik arbitrary. This is slower than the other draws, and threads take turns at it. */
    public <T> T from(Arbitrary<T> arbitrary) {
        return fromSupplied(() -> arbitrary);
    }

    /** Like {@link #from}, for an arbitrary that needs jqwik's session to be built. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // It is the lock that jqwik's own session methods take.
    public <T> T fromSupplied(Supplier<Arbitrary<T>> arbitrary) {
        long seed = anyLong();
        Supplier<T> sample = () -> arbitrary
                .get()
                .generator(ARBITRARY_SIZE, true)
                .next(new Random(seed))
                .value();
        // No session may be opened inside a jqwik property.
        if (!CurrentTestDescriptor.isEmpty()) {
            return sample.get();
        }
        // Sessions share one store for the whole JVM, and jqwik does not guard it.
        List<T> drawn = new ArrayList<>();
        synchronized (JqwikSession.class) {
            JqwikSession.run(Long.toString(seed), () -> drawn.add(sample.get()));
        }
        return drawn.get(0);
    }

    @CanIgnoreReturnValue
    private Object remembered(Object key, Function<Draw, ?> choice) {
        Object value = chosen.get(key);
        if (value == null) {
            value = choice.apply(this);
            chosen = new HashMap<>(chosen);
            chosen.put(key, value);
        }
        return value;
    }

    /** A set-up choice that each trace draws once, and that {@code --set name=a,b} narrows to some of its values. */
    public record Setting(String name, ImmutableList<String> values) {
        /** A value that is listed more than once is drawn more often. */
        public static Setting of(String name, String... values) {
            return new Setting(name, ImmutableList.copyOf(values));
        }
    }
}
