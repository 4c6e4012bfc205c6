package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.Records;
import io.vavr.collection.Seq;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Operations and configs as trees of records, lists and maps, whose leaves are ids, numbers and words. */
public final class Trees {
    private Trees() {}

    /** Replaces, from the top down, each node for which the function gives another object. */
    @SuppressWarnings("unchecked")
    public static <T> T replace(T root, UnaryOperator<Object> change) {
        Object changed = change.apply(root);
        if (changed != root) {
            return (T) changed;
        }
        List<@Nullable Object> children = children(root);
        boolean any = false;
        for (int i = 0; i < children.size(); i++) {
            Object child = children.get(i);
            if (child != null) {
                children.set(i, replace(child, change));
                any |= children.get(i) != child;
            }
        }
        return any ? (T) rebuild(root, children) : root;
    }

    static void visit(Object root, Consumer<Object> visitor) {
        visitor.accept(root);
        for (Object child : children(root)) {
            if (child != null) {
                visit(child, visitor);
            }
        }
    }

    /** A new, mutable list. */
    static List<@Nullable Object> children(Object node) {
        List<@Nullable Object> children = new ArrayList<>();
        if (node instanceof IdMap<?> map) {
            map.values().forEach(children::add);
        } else if (node instanceof Iterable<?> items) {
            items.forEach(children::add);
        } else if (node instanceof Record && !(node instanceof Id) && !(node instanceof Value)) {
            Collections.addAll(children, Records.of(node.getClass()).valuesOf(node));
        }
        return children;
    }

    /** Whether it is a list, a map or an option, and so can do without some of its children. */
    static boolean isCollection(Object node) {
        return node instanceof Iterable;
    }

    /** A node like this one with other children. A collection leaves out those that are null. */
    static Object rebuild(Object node, List<@Nullable Object> children) {
        if (node instanceof IdMap<?> map) {
            IdMap<Object> rebuilt = IdMap.empty();
            for (int i = 0; i < children.size(); i++) {
                Object child = children.get(i);
                rebuilt = child == null ? rebuilt : rebuilt.put(map.entryAt(i).id(), child);
            }
            return rebuilt;
        } else if (!isCollection(node)) {
            return Records.of(node.getClass()).create(children.toArray());
        }
        ImmutableList<Object> items =
                children.stream().filter(Objects::nonNull).collect(ImmutableList.toImmutableList());
        if (node instanceof Option) {
            return items.isEmpty() ? Option.none() : Option.some(items.get(0));
        }
        return node instanceof io.vavr.collection.List
                ? io.vavr.collection.List.ofAll(items)
                : node instanceof Seq ? Vector.ofAll(items) : items;
    }

    /** The tree without the list items that hold a matching node; null if one stands outside every list. */
    static @Nullable Object without(Object root, Predicate<Object> unwanted) {
        if (unwanted.test(root)) {
            return null;
        }
        List<@Nullable Object> children = children(root);
        boolean any = false;
        for (int i = 0; i < children.size(); i++) {
            Object child = children.get(i);
            Object kept = child == null ? null : without(child, unwanted);
            if (kept != child) {
                if (kept == null && !isCollection(root)) {
                    return null;
                }
                children.set(i, kept);
                any = true;
            }
        }
        return any ? rebuild(root, children) : root;
    }
}
