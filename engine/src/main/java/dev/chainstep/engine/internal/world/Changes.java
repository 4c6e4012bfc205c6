package dev.chainstep.engine.internal.world;

import static dev.chainstep.engine.internal.explore.Signals.mix;

import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one step changed into features and values. A place is a hash that names a key's pattern or a part of the
 * state. Numbers count by their sign and their direction, and texts exactly as long as their place has seen few.
 */
final class Changes {
    private static final int FEW_TEXTS = 24;
    private static final int ITEMS_IN_A_NODE = 24;
    private static final int MOST_PAIRED = 10;
    private static final int EXACT_COUNTS = 16;
    private static final int MOST_PATTERNS = 200;
    private static final long ABSENT = -2;
    private static final long RESULT = -3;

    private final Map<Long, Set<String>> texts = new HashMap<>();
    private final Set<KeyPattern> patterns = new HashSet<>();
    private final long[] made = new long[MOST_PAIRED];
    private int count;
    private Signals signals = new Signals();
    private boolean counts;

    /** The time that a tick moves is no count of anything. */
    void begin(Signals target, boolean isTick) {
        signals = target;
        counts = !isTick;
        count = 0;
    }

    /** Adds a feature for each two changes that came together. */
    void end() {
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < i; j++) {
                signals.feature(Rank.DETAIL, made[i] + made[j]);
            }
        }
    }

    void key(Key key, @Nullable Value from, @Nullable Value to) {
        // A key may hold a name that the SUT made up, and then has a pattern of its own.
        boolean isKnown =
                patterns.contains(key.pattern()) || (patterns.size() < MOST_PATTERNS && patterns.add(key.pattern()));
        value(isKnown ? key.pattern().hashCode() : 0, from, to);
    }

    /** It may be an id as well as an amount. */
    void result(Value result) {
        value(RESULT, null, result);
        if (result instanceof Numeral number) {
            name(Kind.ID, "", wholePart(number));
        }
    }

    void value(long place, @Nullable Value from, @Nullable Value to) {
        if (to instanceof Numeral number) {
            number(place, "", from instanceof Numeral old ? wholePart(old) : null, wholePart(number));
        } else if (to instanceof Value.Text text) {
            text(place, "", from instanceof Value.Text old ? old.asText() : null, text.asText());
        } else if (to instanceof Value.Items items) {
            size(
                    place,
                    from instanceof Value.Items old ? old.asList().size() : 0,
                    items.asList().size());
            if (!items.asList().isEmpty()) {
                value(mix(place, 1), null, items.asList().get(items.asList().size() - 1));
            }
        } else if (to instanceof Fields fields) {
            for (int i = 0; i < fields.size(); i++) {
                Value old = from instanceof Fields was ? was.get(fields.nameAt(i)) : null;
                if (!fields.valueAt(i).equals(old)) {
                    value(mix(place, i), old, fields.valueAt(i));
                }
            }
        } else {
            constant(
                    place,
                    from == null ? ABSENT : 0,
                    to instanceof Value.Bool flag ? flag.ordinal() : to == null ? ABSENT : 0);
        }
    }

    void number(long place, String name, @Nullable BigInteger from, BigInteger to) {
        signals.value(Kind.AMOUNT, name, to);
        constant(
                place,
                from == null ? ABSENT : from.signum(),
                3L * to.signum() + (from == null ? 0 : to.compareTo(from)));
        if (counts
                && from != null
                && to.bitLength() < Short.SIZE
                && to.subtract(from).equals(BigInteger.ONE)) {
            count(place, to.intValue());
        }
    }

    void text(long place, String name, @Nullable String from, String to) {
        if (Texts.fits(to)) {
            signals.value(Kind.TOKEN, name, Texts.encode(to));
        }
        Set<String> seen = texts.computeIfAbsent(place, unused -> new HashSet<>());
        if (seen.size() <= FEW_TEXTS) {
            seen.add(to);
        }
        boolean exact = seen.size() <= FEW_TEXTS;
        constant(place, from == null ? ABSENT : exact ? from.hashCode() : 0, exact ? to.hashCode() : 0);
    }

    void size(long place, int from, int to) {
        if (from != to) {
            constant(place, Math.min(from, 3), Math.min(to, 3));
        }
        if (to > from) {
            count(place, to);
        }
    }

    /** A change between two of a few values. */
    void constant(long place, long from, long to) {
        long feature = mix(mix(place, from), to);
        signals.feature(Rank.EVENT, feature);
        for (int i = 0; i < count; i++) {
            if (made[i] == feature) {
                return;
            }
        }
        if (count < MOST_PAIRED) {
            made[count++] = feature;
        }
    }

    /** A collection that shares nothing with its earlier self. */
    void copied(int items) {
        signals.bulk(items / ITEMS_IN_A_NODE);
    }

    void name(Kind kind, String pool, BigInteger name) {
        signals.value(kind, pool, name);
    }

    private static BigInteger wholePart(Numeral number) {
        return number.isPlainLong()
                ? number.asBigInteger()
                : number.asRatio().getNumerator().divide(number.asRatio().getDenominator());
    }

    /** Exact at first, and then in four steps to each doubling. */
    private void count(long place, int count) {
        int coarse = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(count) - 3);
        signals.stateFeature(Rank.SIZE, mix(place, count <= EXACT_COUNTS ? count : count >> coarse << coarse));
    }
}
