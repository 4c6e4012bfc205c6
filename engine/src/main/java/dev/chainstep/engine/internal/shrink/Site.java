package dev.chainstep.engine.internal.shrink;

import dev.chainstep.model.Default;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place in an operation or a config.
 *
 * @param fallback its {@link Default}, if it has one
 */
record Site(Object value, @Nullable Site parent, int index, Optional<Object> fallback) {
    /** Every place in a tree, each before those inside it. */
    static List<Site> in(Object root) {
        List<Site> sites = new ArrayList<>();
        new Site(root, null, 0, Optional.empty()).collect(sites);
        return sites;
    }

    static Optional<Object> defaultOf(Object node, int child) {
        return node instanceof Record ? RecordForm.of(Schemas.of(node)).defaultOf(child) : Optional.empty();
    }

    /** The root with another value in this place; throws {@link IllegalArgumentException} if a record refuses it. */
    Object rootWith(Object replacement) {
        if (parent == null) {
            return replacement;
        }
        List<@Nullable Object> siblings = Trees.children(parent.value);
        siblings.set(index, replacement);
        return parent.rootWith(Trees.rebuild(parent.value, siblings));
    }

    private void collect(List<Site> sites) {
        sites.add(this);
        List<@Nullable Object> children = Trees.children(value);
        for (int i = 0; i < children.size(); i++) {
            Object child = children.get(i);
            if (child != null) {
                new Site(child, this, i, defaultOf(value, i)).collect(sites);
            }
        }
    }
}
