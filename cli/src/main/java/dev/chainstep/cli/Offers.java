package dev.chainstep.cli;

import com.google.common.collect.Sets;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lets a name on the command line apply to whichever systems know it, and refuses one that none does. */
final class Offers {
    private final Map<String, Set<String>> asked = new LinkedHashMap<>();
    private final Map<String, Set<String>> offered = new HashMap<>();

    /** Those of the names that this system offers. */
    List<String> among(String what, List<String> names, Collection<String> offers) {
        asked.computeIfAbsent(what, same -> new LinkedHashSet<>()).addAll(names);
        offered.computeIfAbsent(what, same -> new LinkedHashSet<>()).addAll(offers);
        return names.stream().filter(offers::contains).toList();
    }

    void refuseUnknown() {
        asked.forEach((what, names) -> {
            Set<String> known = offered.getOrDefault(what, Set.of());
            for (String name : Sets.difference(names, known)) {
                throw new BadInputException(Names.unknown(what, name, known));
            }
        });
    }
}
