package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableList;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Failure.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the oracles have against a step. A broken requirement names the failure before a difference does. */
final class Objections {
    private final List<Breach> breaches = new ArrayList<>();
    private List<Difference> differences = List.of();
    private @Nullable Breach comparison;
    private String reference = "";

    void add(List<Breach> broken) {
        if (!broken.isEmpty()) {
            breaches.addAll(broken);
        }
    }

    /**
     * Counts only if there are differences, and none were found before.
     *
     * @param expectedBy what their expected side is, such as {@code model}
     */
    void differ(Breach property, String expectedBy, List<Difference> found) {
        if (comparison == null && !found.isEmpty()) {
            comparison = property;
            reference = expectedBy;
            differences = found;
        }
    }

    boolean isEmpty() {
        return comparison == null && breaches.isEmpty();
    }

    Failure failure(int step, Failure.ShownBy shownBy, String action) {
        ImmutableList<Breach> broken = Stream.concat(breaches.stream(), Stream.ofNullable(comparison))
                .collect(ImmutableList.toImmutableList());
        return new Failure(step, broken, ImmutableList.copyOf(differences), reference, shownBy, null, action);
    }
}
