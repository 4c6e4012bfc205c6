package dev.chainstep.engine.internal.world;

import static dev.chainstep.engine.internal.explore.Signals.mix;

import com.google.common.collect.Iterables;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks what differs between two states of a model, of whatever classes, and skips the parts that they share. */
final class StateDiff {
    private static final int DEEPEST = 10;

    /** Of a larger collection only the size counts. */
    private static final int MOST_ITEMS = 48;

    /** A new collection is known by its first few items. */
    private static final int MOST_NEW_ITEMS = 8;

    /** The walk of one step ends after so many objects. */
    private static final int MOST_VISITS = 400;

    private record Part(Field field, String name, long place) {}

    /** A class that is not a record may keep a cache in a field, which would make features differ between runs. */
    private static final ClassValue<List<Part>> PARTS = new ClassValue<>() {
        @Override
        protected List<Part> computeValue(Class<?> type) {
            return type.isSynthetic()
                    ? List.of()
                    : Stream.of(type.getDeclaredFields())
                            .filter(field -> !Modifier.isStatic(field.getModifiers())
                                    && Modifier.isFinal(field.getModifiers())
                                    && !field.isSynthetic()
                                    && field.trySetAccessible())
                            .map(field -> new Part(
                                    field, field.getName().intern(), (type.getName() + field.getName()).hashCode()))
                            .toList();
        }
    };

    private final Changes changes;
    private int visits;

    StateDiff(Changes changes) {
        this.changes = changes;
    }

    void walk(@Nullable Object before, Object after) {
        visits = 0;
        visit(before, after, 0, "", 0);
    }

    private void visit(@Nullable Object old, @Nullable Object now, long place, String name, int depth) {
        if (old == now || depth > DEEPEST || ++visits > MOST_VISITS) {
            return;
        } else if (now == null) {
            changes.constant(place, 0, -1);
        } else if (now instanceof Record && !(now instanceof Scalar) && !(now instanceof Value)) {
            visitFields(old, now, place, name, depth);
        } else if (now instanceof IdMap<?> map) {
            visitIds(old instanceof IdMap<?> was ? was : IdMap.empty(), map, place, name, depth);
        } else if (!visitLeaf(old, now, place, name) && !visitContainer(old, now, place, name, depth)) {
            visitFields(old, now, place, name, depth);
        }
    }

    private boolean visitLeaf(@Nullable Object old, Object now, long place, String name) {
        BigInteger number = integer(now);
        if (number != null) {
            if (!now.equals(old)) {
                changes.number(place, name, integer(old), number);
            }
        } else if (now instanceof Enum<?> constant) {
            changes.constant(place, old instanceof Enum<?> was ? was.ordinal() : -1, constant.ordinal());
        } else if (now instanceof Boolean flag) {
            changes.constant(place, old == null ? -1 : 0, flag ? 1 : 0);
        } else if (now instanceof Id id) {
            changes.name(Kind.ID, id.getClass().getName(), BigInteger.valueOf(id.value()));
        } else if (now instanceof String text) {
            changes.text(place, name, old instanceof String was ? was : null, text);
        } else if (now instanceof Value value) {
            changes.value(place, old instanceof Value was ? was : null, value);
        } else if (now instanceof Address address) {
            changes.name(Kind.TOKEN, Address.class.getName(), address.bytes().toBigInteger());
        } else if (now instanceof Hash hash) {
            changes.name(Kind.TOKEN, Hash.class.getName(), hash.bytes().toBigInteger());
        } else if (now instanceof Bytes bytes) {
            changes.name(Kind.TOKEN, name, bytes.toBigInteger());
        } else {
            return now instanceof Number;
        }
        return true;
    }

    private void visitFields(@Nullable Object old, Object now, long place, String name, int depth) {
        boolean alike = old != null && old.getClass() == now.getClass();
        if (!alike) {
            changes.constant(place, old == null ? 0 : hashOf(old.getClass()), hashOf(now.getClass()));
        }
        try {
            for (Part part : PARTS.get(now.getClass())) {
                visit(
                        alike ? part.field().get(old) : null,
                        part.field().get(now),
                        mix(place, part.place()),
                        now instanceof Scalar ? name : part.name(),
                        depth + 1);
            }
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("it was made accessible", impossible);
        }
    }

    @SuppressWarnings("unchecked")
    private void visitIds(IdMap<?> old, IdMap<?> now, long place, String name, int depth) {
        changes.size(place, old.size(), now.size());
        ((IdMap<Object>) old).diff((IdMap<Object>) now, (id, before, after) -> {
            changes.name(Kind.ID, "", BigInteger.valueOf(id));
            visit(before, after, mix(place, 1), name, depth + 1);
        });
    }

    private boolean visitContainer(@Nullable Object old, Object now, long place, String name, int depth) {
        int size = sizeOf(now);
        if (size < 0) {
            return false;
        }
        changes.size(place, Math.max(0, sizeOf(old)), size);
        changes.copied(now instanceof io.vavr.Value ? 0 : size);
        if (size > MOST_ITEMS || sizeOf(old) > MOST_ITEMS) {
            return true;
        }
        Map<?, ?> map = mapOf(now);
        Map<?, ?> oldMap = Objects.requireNonNullElse(mapOf(old), Map.of());
        Collection<?> items = map == null ? itemsOf(now) : map.keySet();
        Collection<?> before = itemsOf(old);
        List<Object> changed = new ArrayList<>();
        for (Object item : items) {
            if (map == null ? !containsSame(before, item) : map.get(item) != oldMap.get(item)) {
                changed.add(item);
            }
        }
        if (changed.size() > 1 && !(items instanceof List)) {
            // The order of a hashed collection may differ between runs.
            changed.sort(Comparator.comparing(String::valueOf));
        }
        for (Object item : Iterables.limit(changed, MOST_NEW_ITEMS)) {
            visit(null, item, mix(place, 2), name, depth + 1);
            if (map != null) {
                visit(oldMap.get(item), map.get(item), mix(place, 1), name, depth + 1);
            }
        }
        return true;
    }

    private static boolean containsSame(Collection<?> items, @Nullable Object item) {
        for (Object each : items) {
            if (each == item) {
                return true;
            }
        }
        return false;
    }

    /** -1 for what is no container. */
    private static int sizeOf(@Nullable Object container) {
        if (container instanceof io.vavr.collection.Traversable<?> items) {
            return items.size();
        } else if (container instanceof Map<?, ?> map) {
            return map.size();
        }
        boolean holdsItems = container instanceof Collection
                || container instanceof Optional
                || container instanceof io.vavr.control.Option;
        return holdsItems ? itemsOf(container).size() : -1;
    }

    /** None for a map. */
    private static Collection<?> itemsOf(@Nullable Object container) {
        if (container instanceof Collection<?> collection) {
            return collection;
        } else if (container instanceof io.vavr.collection.Set<?> set) {
            return set.toJavaSet();
        } else if (container instanceof io.vavr.Value<?> items && !(container instanceof io.vavr.collection.Map)) {
            return items.toJavaList();
        }
        return container instanceof Optional<?> optional ? optional.stream().toList() : List.of();
    }

    private static @Nullable Map<?, ?> mapOf(@Nullable Object container) {
        return container instanceof io.vavr.collection.Map<?, ?> map
                ? map.toJavaMap()
                : container instanceof Map<?, ?> map ? map : null;
    }

    private static @Nullable BigInteger integer(@Nullable Object value) {
        return value instanceof Long || value instanceof Integer
                ? BigInteger.valueOf(((Number) value).longValue())
                : value instanceof BigInteger number ? number : null;
    }

    /** A lambda's class has another name in each run. */
    private static long hashOf(Class<?> type) {
        return type.isSynthetic() ? 1 : type.getName().hashCode();
    }
}
