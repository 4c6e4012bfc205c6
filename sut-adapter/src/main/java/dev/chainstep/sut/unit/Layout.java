package dev.chainstep.sut.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import java.util.Arrays;
import java.util.function.ToLongFunction;

/** Says which keys are sharded, and by what key byte, in all stores of a unit. Every other key is global. */
public final class Layout {
    /** What {@link #keyByte} gives for a key that is in no shard. */
    public static final int GLOBAL = -1;

    private record Rule(String namespace, KeyPattern pattern, ToLongFunction<Key> id) {}

    private final Rule[] rules;

    private Layout(Rule... rules) {
        this.rules = rules;
    }

    /** Keys that match one of these patterns are sharded by their first number, modulo 256. */
    public static Layout of(String... patterns) {
        Layout layout = new Layout();
        for (String pattern : patterns) {
            layout = layout.and(pattern, key -> key.id(0));
        }
        return layout;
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
                } catch (IndexOutOfBoundsException e) {
                    throw new IllegalArgumentException(
                            key + " lacks the number that shards it; give its key byte with Layout.and", e);
                }
            }
        }
        return GLOBAL;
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
