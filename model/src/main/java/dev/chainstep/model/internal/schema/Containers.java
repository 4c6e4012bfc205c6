package dev.chainstep.model.internal.schema;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.internal.schema.Schema.Many.Kind;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import io.vavr.control.Try;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The classes of lists, sets, maps and options, and how each is made from its items. */
final class Containers {
    /** The maker of a map takes lists of a key and a value. */
    record Container(Class<?> type, Kind kind, Function<List<Object>, Object> maker) {}

    /** A declared type gets the first class that fits it. */
    private static final List<Container> KNOWN = List.of(
            new Container(ArrayList.class, Kind.LIST, ArrayList::new),
            new Container(LinkedList.class, Kind.LIST, LinkedList::new),
            new Container(ImmutableList.class, Kind.LIST, ImmutableList::copyOf),
            new Container(Vector.class, Kind.LIST, Vector::ofAll),
            new Container(io.vavr.collection.List.class, Kind.LIST, io.vavr.collection.List::ofAll),
            new Container(io.vavr.collection.Queue.class, Kind.LIST, io.vavr.collection.Queue::ofAll),
            new Container(LinkedHashSet.class, Kind.SET, LinkedHashSet::new),
            new Container(TreeSet.class, Kind.SET, TreeSet::new),
            new Container(ImmutableSet.class, Kind.SET, ImmutableSet::copyOf),
            new Container(io.vavr.collection.LinkedHashSet.class, Kind.SET, io.vavr.collection.LinkedHashSet::ofAll),
            new Container(io.vavr.collection.HashSet.class, Kind.SET, io.vavr.collection.HashSet::ofAll),
            new Container(
                    io.vavr.collection.TreeSet.class,
                    Kind.SET,
                    items -> io.vavr.collection.TreeSet.ofAll(Containers::compare, items)),
            map(LinkedHashMap.class, LinkedHashMap::new),
            map(TreeMap.class, TreeMap::new),
            map(ImmutableMap.class, map -> map),
            map(io.vavr.collection.LinkedHashMap.class, io.vavr.collection.LinkedHashMap::ofAll),
            map(io.vavr.collection.HashMap.class, io.vavr.collection.HashMap::ofAll),
            map(io.vavr.collection.TreeMap.class, map -> io.vavr.collection.TreeMap.ofAll(Containers::compare, map)),
            map(IdMap.class, Containers::idMap),
            new Container(Optional.class, Kind.OPTION, items -> items.stream().findFirst()),
            new Container(Option.class, Kind.OPTION, items -> Option.of(Iterables.getFirst(items, null))));

    private Containers() {}

    static Optional<Container> of(Class<?> declared) {
        if (declared.isArray()) {
            return Optional.of(new Container(declared, Kind.LIST, items -> {
                Object array = Array.newInstance(declared.getComponentType(), items.size());
                IntStream.range(0, items.size()).forEach(i -> Array.set(array, i, items.get(i)));
                return array;
            }));
        }
        return KNOWN.stream()
                .filter(known -> declared.getTypeParameters().length > 0 && declared.isAssignableFrom(known.type))
                .findFirst()
                .or(() -> KNOWN.stream()
                        .filter(known -> known.type.getName().equals(declared.getName()))
                        .findFirst()
                        .map(ours -> ofAnotherGuava(declared, ours)));
    }

    /** A class path may bring its own Guava, whose classes have the names of ours. */
    private static Container ofAnotherGuava(Class<?> declared, Container ours) {
        Method copyOf = Try.of(() -> declared.getMethod("copyOf", ours.kind == Kind.MAP ? Map.class : Iterable.class))
                .get();
        return new Container(
                declared,
                ours.kind,
                ours.maker.andThen(
                        made -> Try.of(() -> copyOf.invoke(null, made)).get()));
    }

    static List<Object> itemsOf(Object container) {
        List<Object> items = new ArrayList<>();
        if (container instanceof IdMap<?> map) {
            map.forEachEntry((id, value) -> items.add(List.of(id, value)));
        } else if (container instanceof io.vavr.collection.Map<?, ?> map) {
            map.forEach((key, value) -> items.add(Lists.newArrayList(key, value)));
        } else if (container instanceof Map<?, ?> map) {
            map.forEach((key, value) -> items.add(Lists.newArrayList(key, value)));
        } else if (container instanceof Iterable<?> iterable) {
            iterable.forEach(items::add);
        } else if (container instanceof Optional<?> optional) {
            optional.ifPresent(items::add);
        } else {
            IntStream.range(0, Array.getLength(container)).forEach(i -> items.add(Array.get(container, i)));
        }
        return items;
    }

    private static Container map(Class<?> type, Function<Map<Object, Object>, Object> maker) {
        return new Container(
                type,
                Kind.MAP,
                entries -> maker.apply(entries.stream()
                        .map(entry -> (List<?>) entry)
                        .collect(
                                toImmutableMap(entry -> entry.get(0), entry -> entry.get(1), (first, next) -> first))));
    }

    @SuppressWarnings("unchecked")
    private static IdMap<?> idMap(Map<?, ?> entries) {
        return IdMap.copyOf((Map<Long, ?>) entries);
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object one, Object other) {
        return ((Comparable<Object>) one).compareTo(other);
    }
}
