package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Iterables;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A family of keys, such as {@code sip/*}. A {@code *} stands for one segment and a final {@code **} for all the rest.
 * Keep patterns in constants: {@link #key} then makes keys without building strings.
 */
public final class KeyPattern {
    private static final Interner<KeyPattern> KNOWN = Interners.newWeakInterner();

    /** Keys whose ids are below this are made once. */
    private static final int SMALL_IDS = 64;

    private static final Key[] NO_KEYS = {};

    /** Null where any segment matches. */
    private final @Nullable String[] segments;

    private final boolean open;
    private final int wildcards;
    private final int letters;
    private final boolean spellsAnId;

    /** How many ids make a key of it, with no more to look at; -1 if it is open or spells one. */
    private final int plainIds;

    /** The hash of its first segment if that is a word, else 0. Most patterns that do not match differ in it. */
    private final int head;

    private final int hash;

    /** The keys with small ids that have been asked for. Threads may each make one, which does no harm. */
    private @Nullable Key[] small = NO_KEYS;

    private KeyPattern(@Nullable String[] segments, boolean open) {
        this.segments = segments;
        this.open = open;
        int stars = 0;
        int length = 0;
        boolean numeric = false;
        for (String segment : segments) {
            length += segment == null ? 1 : segment.length() + 1;
            stars += segment == null ? 1 : 0;
            numeric |= segment != null && Key.isVariable(segment);
        }
        wildcards = stars;
        letters = length;
        spellsAnId = numeric;
        plainIds = open || numeric ? -1 : stars;
        String first = segments.length == 0 ? null : segments[0];
        head = first == null || Key.isVariable(first) ? 0 : first.hashCode();
        hash = Arrays.hashCode(segments);
    }

    public static KeyPattern of(String pattern) {
        List<String> parts = Splitter.on('/').splitToList(pattern);
        boolean open = "**".equals(Iterables.getLast(parts));
        @Nullable String[] segments = new String[parts.size() - (open ? 1 : 0)];
        for (int i = 0; i < segments.length; i++) {
            checkArgument(!parts.get(i).equals("**"), "** may only end a key pattern: %s", pattern);
            segments[i] = parts.get(i).equals("*") ? null : parts.get(i);
        }
        return intern(new KeyPattern(segments, open));
    }

    static KeyPattern ofSegments(@Nullable String[] segments) {
        return intern(new KeyPattern(segments, false));
    }

    /** Its words are interned too, so that comparing keys of two patterns seldom compares letters. */
    @SuppressWarnings("ReferenceEquality")
    private static KeyPattern intern(KeyPattern made) {
        KeyPattern known = KNOWN.intern(made);
        if (known == made) {
            for (int i = 0; i < made.segments.length; i++) {
                String word = made.segments[i];
                made.segments[i] = word == null ? null : word.intern();
            }
        }
        return known;
    }

    public Key key() {
        return isPlainWith(0) ? plain(0, 0) : key(Key.NO_IDS);
    }

    public Key key(long id) {
        return isPlainWith(1) && id >= 0 ? plain(id, 0) : key(new long[] {id});
    }

    public Key key(long first, long second) {
        return isPlainWith(2) && (first | second) >= 0 ? plain(first, second) : key(new long[] {first, second});
    }

    /** The key with these ids in place of the stars. */
    public Key key(long... ids) {
        checkArgument(ids.length == wildcards && !open, "%s does not take %s ids", this, ids.length);
        for (long id : ids) {
            checkArgument(id >= 0, "an id in %s is negative: %s", this, id);
        }
        return spellsAnId ? Key.of(spell(star -> Long.toString(ids[star]))) : new Key(this, ids, null);
    }

    public Key key(Id id) {
        return key(id.value());
    }

    public Key key(Id first, Id second) {
        return key(first.value(), second.value());
    }

    /** The key with these in place of the stars: addresses, hashes, ids, names, or whatever else {@link Value#from} takes. */
    public Key keyOf(Object... stars) {
        checkArgument(stars.length == wildcards && !open, "%s does not take %s segments", this, stars.length);
        long[] ids = new long[stars.length];
        @Nullable String[] hex = null;
        for (int i = 0; i < stars.length; i++) {
            Value value = Value.from(stars[i]);
            if (!spellsAnId && value instanceof Numeral number && number.isPlainLong() && number.asLong() >= 0) {
                ids[i] = number.asLong();
            } else if (!spellsAnId && value instanceof Value.Text text && text.isHex()) {
                hex = hex == null ? new String[stars.length] : hex;
                hex[i] = text.asText();
            } else {
                return Key.of(spell(star -> Value.from(stars[star]).toString()));
            }
        }
        return new Key(this, ids, hex);
    }

    public boolean matches(Key key) {
        return key.pattern() == this
                || ((head == 0 || head == key.pattern().head)
                        && mayMatch(key.pattern())
                        && (!spellsAnId || hasIdsOf(key)));
    }

    private boolean hasIdsOf(Key key) {
        return IntStream.range(0, segments.length)
                .allMatch(i -> segments[i] == null || key.segment(i).equals(segments[i]));
    }

    /** Whether every key of the other pattern matches this one. */
    public boolean covers(KeyPattern other) {
        int shortest = other.segments.length + (other.open ? 1 : 0);
        if (open ? shortest <= segments.length : other.open || shortest != segments.length) {
            return false;
        }
        return IntStream.range(0, segments.length)
                .allMatch(i -> segments[i] == null || Objects.equals(segments[i], other.segments[i]));
    }

    /** Whether some key matches both. */
    public boolean overlaps(KeyPattern other) {
        if (segments.length > other.segments.length) {
            return other.overlaps(this);
        }
        return (segments.length == other.segments.length ? open == other.open : open)
                && IntStream.range(0, segments.length)
                        .allMatch(i -> segments[i] == null
                                || other.segments[i] == null
                                || Objects.equals(segments[i], other.segments[i]));
    }

    /** Whether some key whose {@link Key#pattern()} is {@code kind} can match. */
    public boolean mayMatch(KeyPattern kind) {
        if (open ? kind.segments.length <= segments.length : kind.segments.length != segments.length) {
            return false;
        }
        for (int i = 0; i < segments.length; i++) {
            String wanted = segments[i];
            if (wanted != null
                    && !(kind.segments[i] == null ? Key.isVariable(wanted) : wanted.equals(kind.segments[i]))) {
                return false;
            }
        }
        return true;
    }

    private boolean isPlainWith(int ids) {
        return plainIds == ids;
    }

    private Key plain(long first, long second) {
        int place = (first | second) < SMALL_IDS ? (int) (second * SMALL_IDS + first) : Integer.MAX_VALUE;
        @Nullable Key[] known = small;
        Key key = place < known.length ? known[place] : null;
        return key != null ? key : make(first, second, place);
    }

    private Key make(long first, long second, int place) {
        Key key = new Key(this, first, second, Key.NO_IDS, null);
        if (place < SMALL_IDS * SMALL_IDS) {
            @Nullable Key[] known = small;
            known = place < known.length ? known : Arrays.copyOf(known, Math.min(2 * place + 1, SMALL_IDS * SMALL_IDS));
            known[place] = key;
            small = known;
        }
        return key;
    }

    int wildcards() {
        return wildcards;
    }

    /** About how long its text is. */
    int letters() {
        return letters;
    }

    int length() {
        return segments.length;
    }

    @Nullable
    String literal(int position) {
        return segments[position];
    }

    /** The text with each star, counted from 0, filled in. */
    String spell(IntFunction<String> star) {
        StringJoiner text = new StringJoiner("/");
        int stars = 0;
        for (String segment : segments) {
            text.add(segment != null ? segment : star.apply(stars++));
        }
        return open ? text.add("**").toString() : text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyPattern that && open == that.open && Arrays.equals(segments, that.segments);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return spell(star -> "*");
    }
}
