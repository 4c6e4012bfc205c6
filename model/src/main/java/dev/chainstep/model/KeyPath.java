package dev.chainstep.model;

import org.jspecify.annotations.Nullable;

/**
 * The map keys on the way down to a part of a state. They fill the stars of a view's pattern, outermost first.
 *
 * @param changes where the keys that are found below go
 */
record KeyPath(
        Observation changes,
        @Nullable KeyPath outer,
        int depth,
        long id,
        @Nullable Value name) {
    static KeyPath root(Observation changes) {
        return new KeyPath(changes, null, 0, 0, null);
    }

    KeyPath then(long next) {
        return new KeyPath(changes, this, depth + 1, next, null);
    }

    KeyPath then(Value next) {
        return new KeyPath(changes, this, depth + 1, 0, next);
    }

    void put(KeyPattern pattern, @Nullable Object plain) {
        Value shown = Value.from(plain);
        changes.put(fill(pattern), shown instanceof Value.Null ? null : shown);
    }

    private Key fill(KeyPattern pattern) {
        if (depth <= 1 && name == null) {
            return depth == 0 ? pattern.key() : pattern.key(id);
        } else if (depth == 2 && name == null && outer != null && outer.name == null) {
            return pattern.key(outer.id, id);
        }
        Object[] stars = new Object[depth];
        for (KeyPath at = this; at.outer != null; at = at.outer) {
            stars[at.depth - 1] = at.name != null ? at.name : Value.of(at.id);
        }
        return pattern.keyOf(stars);
    }
}
