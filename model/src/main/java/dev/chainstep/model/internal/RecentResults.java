package dev.chainstep.model.internal;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers a pure function's latest results, one for each place of a table. Threads share it without a lock. */
public final class RecentResults<K, V> {
    private record Result<K, V>(K argument, V value) {}

    private final Function<K, V> function;
    private final @Nullable Result<K, V>[] places;

    @SuppressWarnings("unchecked")
    public RecentResults(int bits, Function<K, V> function) {
        this.function = function;
        places = (Result<K, V>[]) new Result<?, ?>[1 << bits];
    }

    public V get(K argument) {
        int hash = argument.hashCode();
        int place = (hash ^ hash >>> 13) & (places.length - 1);
        Result<K, V> found = places[place];
        if (found == null || !found.argument.equals(argument)) {
            found = new Result<>(argument, function.apply(argument));
            places[place] = found;
        }
        return found.value;
    }
}
