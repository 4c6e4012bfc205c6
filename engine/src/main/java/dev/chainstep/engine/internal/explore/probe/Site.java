package dev.chainstep.engine.internal.explore.probe;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A probe's place in the source.
 *
 * @param id a hash of its method and position, so it does not depend on the order in which classes were copied
 */
public record Site(int id, Kind kind, String file, int line) {
    private static final Map<Integer, ImmutableList<Site>> BY_ENTRY = new ConcurrentHashMap<>();

    public enum Kind {
        BLOCK,
        /** A comparison by less or greater, whose boundary is a tie. */
        ORDER
    }

    /** The sites of the method that begins with this one; none for any other site. */
    public static List<Site> ofMethodAt(int id) {
        return BY_ENTRY.getOrDefault(id, ImmutableList.of());
    }

    static void register(int entry, List<Site> method) {
        BY_ENTRY.put(entry, ImmutableList.copyOf(method));
    }
}
