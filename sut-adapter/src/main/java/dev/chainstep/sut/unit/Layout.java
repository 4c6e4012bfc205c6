package dev.chainstep.sut.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.sut.BadInputException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says which keys are sharded, and by what key byte, in all stores of a unit. Every other key is global. */
public final class Layout {
    /** What {@link #keyByte} gives for a key that is in no shard. */
    public static final int GLOBAL = -1;

    private static final Pattern MARK = Pattern.compile("(?<=/)\\{(?:number|hex(?::(-?\\d{1,4}))?)}(?=/|$)");

    private record Rule(String namespace, KeyPattern pattern, ToLongFunction<Key> id) {}

    private final Rule[] rules;

    private Layout(Rule... rules) {
        this.rules = rules;
    }

    /**
     * Keys that match one of these patterns are sharded by their first number, modulo 256, or by a marked segment:
     * {@code {number}}, {@code {hex}} for its first byte, or {@code {hex:4}} for its fifth; -1 is the last.
     */
    public static Layout of(String... patterns) {
        Layout layout = new Layout();
        for (String pattern : patterns) {
            Matcher mark = MARK.matcher(pattern);
            boolean marked = mark.find();
            ToLongFunction<Key> id = marked ? byMark(pattern, mark) : key -> key.id(0);
            String plain = marked ? mark.replaceFirst("*") : pattern;
            checkArgument(
                    !plain.contains("{"), "%s may mark one whole segment, as {number}, {hex} or {hex:N}", pattern);
            layout = layout.and(plain, id);
        }
        return layout;
    }

    private static ToLongFunction<Key> byMark(String pattern, MatchResult mark) {
        int position = CharMatcher.is('/').countIn(pattern.substring(0, mark.start()));
        if (mark.group().equals("{number}")) {
            return key -> new BigInteger(key.segment(position)).longValue();
        }
        int offset = mark.group(1) == null ? 0 : Integer.parseInt(mark.group(1));
        return key -> {
            String hex = key.segment(position);
            int at = 2 * offset + (offset < 0 ? hex.length() : hex.startsWith("0x") ? 2 : 0);
            return HexFormat.fromHexDigits(hex, at, at + 2);
        };
    }

    /** Keys that match this pattern, and no earlier one, are sharded by the given number, modulo 256. */
    public Layout and(String pattern, ToLongFunction<Key> id) {
        String namespace = Key.of(pattern).segment(0);
        checkArgument(!namespace.startsWith("*"), "a sharded pattern starts with its namespace, unlike %s", pattern);
        Rule[] more = Arrays.copyOf(rules, rules.length + 1);
        more[rules.length] = new Rule(namespace, KeyPattern.of(pattern), id);
        return new Layout(more);
    }

    /** From 0 to 255, or {@link #GLOBAL}. */
    public int keyByte(Key key) {
        String namespace = key.segment(0);
        for (Rule rule : rules) {
            if (rule.namespace.equals(namespace) && rule.pattern.matches(key)) {
                try {
                    return Math.floorMod(rule.id.applyAsLong(key), Shard.KEY_BYTES);
                } catch (IndexOutOfBoundsException | NumberFormatException e) {
                    throw new BadInputException(
                            "the layout finds no key byte in " + key + "; mark its segment with {number} or {hex}", e);
                }
            }
        }
        return GLOBAL;
    }

    /** Those that its patterns start with. */
    public Set<String> namespaces() {
        return Stream.of(rules).map(Rule::namespace).collect(ImmutableSet.toImmutableSet());
    }

    public boolean hasShardedKeys(String namespace) {
        for (Rule rule : rules) {
            if (rule.namespace.equals(namespace)) {
                return true;
            }
        }
        return false;
    }

    /** Refuses a prefix or a pattern in place of a namespace, which would silently match nothing. */
    @CanIgnoreReturnValue
    public static String checkNamespace(String namespace) {
        checkArgument(
                !namespace.contains("/") && !namespace.contains("*"),
                "a namespace is the first segment of a key, unlike \"%s\"",
                namespace);
        return namespace;
    }

    /** Refuses to read by shard what is not sharded: the read would be empty, and the unit would seem to work. */
    public void checkSharded(String namespace) {
        checkArgument(hasShardedKeys(namespace), "the layout shards no key of namespace \"%s\"", namespace);
    }
}
