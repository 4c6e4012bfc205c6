package dev.chainstep.engine.internal.shrink;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One value of a failing trace while it is being simplified, with the way to try another in its place. */
final class Focus {
    /** Makes the candidate, which its class may refuse, and says whether the trace is now simpler for it. */
    interface Trial extends Predicate<Supplier<Object>> {}

    private final Trial trial;
    private final Optional<Object> fallback;
    private Site site;

    Focus(Site site, Trial trial) {
        this(site, Optional.empty(), trial);
    }

    private Focus(Site site, Optional<Object> fallback, Trial trial) {
        this.site = site;
        this.fallback = fallback;
        this.trial = trial;
    }

    /** The value as it is now. */
    Site site() {
        return site;
    }

    /** The {@code Default} of its field. */
    Optional<Object> fallback() {
        return fallback;
    }

    /** A new, mutable list. */
    List<Object> parts() {
        return new ArrayList<>(site.shape.parts(site.value));
    }

    @CanIgnoreReturnValue
    boolean offer(Supplier<Object> candidate) {
        Supplier<Object> once = Suppliers.memoize(candidate::get);
        boolean taken = trial.test(once);
        site = taken ? new Site(site.declared, once.get(), null, site.step) : site;
        return taken;
    }

    @CanIgnoreReturnValue
    boolean offerParts(Consumer<List<Object>> change) {
        return offer(() -> {
            List<Object> parts = parts();
            change.accept(parts);
            return Shapes.rebuild(site.shape, site.value, parts);
        });
    }

    /** Makes a move on this value, and then on each value inside it. */
    void walk(Consumer<Focus> move) {
        move.accept(this);
        // A set or a map may reorder its items, so they are changed in a list of our own.
        Site whole = site;
        List<Object> parts = parts();
        for (int i = 0; i < parts.size(); i++) {
            int index = i;
            if (parts.get(i) != null) {
                new Focus(whole.children().get(i), Shapes.defaultOf(whole.shape, whole.value, i), part -> {
                            boolean taken = offer(() ->
                                    Shapes.rebuild(whole.shape, whole.value, Edits.set(parts, index, part.get())));
                            parts.set(index, taken ? part.get() : parts.get(index));
                            return taken;
                        })
                        .walk(move);
            }
        }
    }
}
