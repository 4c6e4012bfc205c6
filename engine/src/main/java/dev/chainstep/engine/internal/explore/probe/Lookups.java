package dev.chainstep.engine.internal.explore.probe;

import dev.chainstep.model.Bytes;
import io.vavr.collection.Traversable;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lookup in a library's collection has no probes, so its key is compared with the members beforehand. */
final class Lookups {
    static final int MOST_MEMBERS = 16;

    /** Wider than the amounts that are guessed. */
    private static final int DIGEST_BITS = 58;

    private static final int DIGEST_CHARS = 16;

    private Lookups() {}

    /** Whether it looks worked out, and so is in no pool. */
    static boolean isDigest(@Nullable Object key) {
        if (key instanceof Long number) {
            return Math.abs(number) >> DIGEST_BITS != 0;
        } else if (key instanceof BigInteger number) {
            return number.bitLength() > DIGEST_BITS;
        } else if (key instanceof String text) {
            return text.length() >= DIGEST_CHARS;
        }
        return Hooks.unwrapped(key) instanceof Bytes bytes && isDigest(bytes.toBigInteger());
    }

    /** The members of the key's class, in an order that is the same in every JVM; none if there are many. */
    static List<?> rivalsOf(Object key, @Nullable Object collection) {
        return membersOf(collection)
                .filter(key.getClass()::isInstance)
                .sorted(Comparator.comparing(String::valueOf))
                .toList();
    }

    private static Stream<?> membersOf(@Nullable Object collection) {
        if (collection instanceof Map<?, ?> map) {
            return membersOf(map.keySet());
        } else if (collection instanceof Collection<?> members && members.size() <= MOST_MEMBERS) {
            return members.stream();
        } else if (collection instanceof Traversable<?> members
                && !members.isLazy()
                && members.size() <= MOST_MEMBERS) {
            return (members instanceof io.vavr.collection.Map<?, ?> map ? map.keySet() : members).toJavaStream();
        }
        return Stream.empty();
    }
}
