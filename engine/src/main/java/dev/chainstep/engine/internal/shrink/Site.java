package dev.chainstep.engine.internal.shrink;

import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Whole;
import dev.chainstep.model.internal.schema.Schemas;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A place in an operation or a config. Equal only to itself. */
final class Site {
    static final int CONFIG = -1;

    /** As a site's new value, takes away the item of a collection that holds it, or else its whole operation. */
    static final Object DROP = new Object();

    /** The same object for all sites of one field. */
    final Schema declared;

    final Schema shape;
    final Object value;
    final @Nullable Site parent;

    /** How it is numbered, if it is an id, an address or a hash. */
    final @Nullable Whole entity;

    /** The position of its operation, or {@link #CONFIG}. */
    final int step;

    private @Nullable List<Site> children;

    Site(Schema declared, Object value, @Nullable Site parent, int step) {
        this.declared = declared;
        this.value = value;
        this.parent = parent;
        this.step = step;
        shape = Shapes.of(declared, value);
        entity = value == null ? null : Shapes.entity(declared, value);
    }

    static Site of(Object root, int step) {
        return new Site(Schemas.of(root), root, null, step);
    }

    List<Site> children() {
        if (children == null) {
            List<Site> made = new ArrayList<>();
            for (Object part : shape.parts(value)) {
                made.add(new Site(shape.partSchema(value, made.size()), part, this, step));
            }
            children = made;
        }
        return children;
    }

    /** This site and all inside it but the symbols of text and bytes, each before those inside it. */
    List<Site> all() {
        List<Site> all = new ArrayList<>();
        collect(all);
        return all;
    }

    private void collect(List<Site> all) {
        all.add(this);
        if (!(declared instanceof Schema.Text || declared instanceof Schema.Binary)) {
            children().forEach(child -> child.collect(all));
        }
    }

    /** What {@link #DROP} takes away. */
    Site holder() {
        return parent == null || parent.shape instanceof Many ? this : parent.holder();
    }

    boolean isWithin(Site other) {
        return this == other || (parent != null && parent.isWithin(other));
    }

    /** An integer that counts or measures something, and is not yet as simple as can be. */
    boolean isQuantity() {
        return shape instanceof Whole whole
                && !whole.isEntity()
                && !Shapes.isSymbol(whole)
                && !number().equals(whole.simplest());
    }

    BigInteger number() {
        return ((Whole) shape).numberOf(value);
    }

    /** A value for this site; throws {@link IllegalArgumentException} if it is out of range. */
    Object holding(BigInteger number) {
        return Shapes.make((Whole) shape, number);
    }

    /** Its value with changes from the top down. The function gives a site's own value to look inside it. */
    Object edited(Function<Site, Object> change) {
        Object changed = change.apply(this);
        if (changed != value || declared instanceof Schema.Text || declared instanceof Schema.Binary) {
            return changed;
        }
        List<Object> parts = new ArrayList<>(children().size());
        boolean any = false;
        for (Site child : children()) {
            Object part = child.value == null ? null : child.edited(change);
            any |= part != child.value;
            if (part != DROP) {
                parts.add(part);
            } else if (!(shape instanceof Many)) {
                return DROP;
            }
        }
        return any ? Shapes.rebuild(shape, value, parts) : value;
    }
}
