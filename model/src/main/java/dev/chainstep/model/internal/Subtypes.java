package dev.chainstep.model.internal;

import dev.chainstep.model.ClockOperation;
import org.jspecify.annotations.Nullable;

/** The same as {@code instanceof}, which for an interface costs a search on JDK 17, most of all when it says no. */
public final class Subtypes {
    public static final Subtypes OF_CLOCK = new Subtypes(ClockOperation.class);

    private static final int PLACES = 256;

    private record Known(Class<?> type, boolean included) {}

    private final Class<?> supertype;

    /** A place is filled once, so threads do not contend for it. */
    private final @Nullable Known[] known = new Known[PLACES];

    private Subtypes(Class<?> supertype) {
        this.supertype = supertype;
    }

    public boolean includes(Object object) {
        Known found = known[placeOf(object)];
        return (found != null && found.type == object.getClass()) ? found.included : search(object);
    }

    private boolean search(Object object) {
        boolean included = supertype.isInstance(object);
        if (known[placeOf(object)] == null) {
            known[placeOf(object)] = new Known(object.getClass(), included);
        }
        return included;
    }

    private static int placeOf(Object object) {
        return System.identityHashCode(object.getClass()) & (PLACES - 1);
    }
}
