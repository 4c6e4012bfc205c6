package dev.chainstep.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.internal.CallSequence;
import dev.chainstep.model.internal.CallSequence.Call;
import io.vavr.Tuple2;
import io.vavr.collection.HashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a client sees of a model's state. The engine derives each step's changes from it, skipping the parts that are
 * the same object before and after, so no rule lists its changes by hand.
 *
 * <pre>{@code
 * View.all(View.key("total", Bank::total), View.each(Bank::accounts, View.key("balance/*", Account::balance)))
 * }</pre>
 */
public final class View<S> {
    private final ImmutableList<KeyPattern> patterns;

    /** Takes the part before and after, of which one may be null. */
    private final Call<S, S, KeyPath> differ;

    private View(ImmutableList<KeyPattern> patterns, Call<S, S, KeyPath> differ) {
        this.patterns = patterns;
        this.differ = differ;
    }

    /**
     * One key, whose stars are filled by the maps around it. The function gives anything that {@link Value#from} takes,
     * or null when the key is absent; a {@link Value} is fastest.
     */
    public static <S> View<S> key(String pattern, Function<? super S, ? extends @Nullable Object> value) {
        return key(KeyPattern.of(pattern), value);
    }

    public static <S> View<S> key(KeyPattern pattern, Function<? super S, ? extends @Nullable Object> value) {
        return new View<>(ImmutableList.of(pattern), (before, after, path) -> {
            Object old = before == null ? null : value.apply(before);
            Object now = after == null ? null : value.apply(after);
            if (!Objects.deepEquals(old, now)) {
                path.put(pattern, now);
            }
        });
    }

    @SafeVarargs
    public static <S> View<S> all(View<S>... views) {
        ImmutableList.Builder<KeyPattern> patterns = ImmutableList.builder();
        List<Call<S, S, KeyPath>> differs = new ArrayList<>();
        for (View<S> view : views) {
            patterns.addAll(view.patterns);
            differs.add(view.differ);
        }
        return new View<>(patterns.build(), new CallSequence<>(differs)::run);
    }

    /** A view of one part, which may be null. It costs nothing while the part stays the same object. */
    public static <S, P> View<S> part(Function<? super S, ? extends @Nullable P> part, View<P> view) {
        // The compiler takes what a lambda captures for a constant, and not the fields of a view.
        Call<P, P, KeyPath> inner = view.differ;
        return new View<>(view.patterns, (before, after, path) -> {
            P old = before == null ? null : part.apply(before);
            P now = after == null ? null : part.apply(after);
            if (old != now) {
                inner.run(old, now, path);
            }
        });
    }

    /** A view of each value of a map, whose id fills the next star. */
    public static <S, V> View<S> each(Function<? super S, IdMap<V>> map, View<V> view) {
        return part(map, new View<IdMap<V>>(view.patterns, (before, after, path) -> {
            IdMap<V> from = before == null ? IdMap.empty() : before;
            from.diff(after == null ? IdMap.empty() : after, (id, old, now) -> view.diff(old, now, path.then(id)));
        }));
    }

    /** Like {@link #each}, but the star is filled by a name that each value holds, such as an id that the SUT picked. */
    public static <S, V> View<S> eachNamed(
            Function<? super S, IdMap<V>> map, Function<? super V, ?> name, View<V> view) {
        Function<V, Value> segment = value -> Value.from(name.apply(value));
        return each(map, new View<V>(view.patterns, (before, after, path) -> {
            KeyPath outer = requireNonNull(path.outer());
            Value old = before == null ? null : segment.apply(before);
            Value now = after == null ? null : segment.apply(after);
            boolean kept = old != null && now != null && old.toString().equals(now.toString());
            if (old != null && !kept) {
                view.diff(before, null, outer.then(old));
            }
            if (now != null) {
                view.diff(kept ? before : null, after, outer.then(now));
            }
        }));
    }

    /** Like {@link #each} for a vavr map with keys of any kind. A step that changes the map visits all of it. */
    public static <S, K, V> View<S> eachEntry(Function<? super S, io.vavr.collection.Map<K, V>> map, View<V> view) {
        return part(map, new View<io.vavr.collection.Map<K, V>>(view.patterns, (before, after, path) -> {
            io.vavr.collection.Map<K, V> from = before == null ? HashMap.empty() : before;
            io.vavr.collection.Map<K, V> to = after == null ? HashMap.empty() : after;
            int kept = 0;
            for (Tuple2<K, V> entry : to) {
                V old = from.get(entry._1).getOrNull();
                kept += old == null ? 0 : 1;
                if (old != entry._2) {
                    view.diff(old, entry._2, path.then(Value.from(entry._1)));
                }
            }
            if (kept < from.size()) {
                from.forEach((key, old) -> {
                    if (!to.containsKey(key)) {
                        view.diff(old, null, path.then(Value.from(key)));
                    }
                });
            }
        }));
    }

    /** The patterns of all the keys that it can show. */
    public ImmutableList<KeyPattern> patterns() {
        return patterns;
    }

    public Observation observe(S state) {
        return changes(null, state);
    }

    public Observation changes(@Nullable S before, S after) {
        Observation changes = new Observation();
        diff(before, after, KeyPath.root(changes));
        return changes;
    }

    private void diff(@Nullable S before, @Nullable S after, KeyPath path) {
        if (before != after) {
            differ.run(before, after, path);
        }
    }
}
