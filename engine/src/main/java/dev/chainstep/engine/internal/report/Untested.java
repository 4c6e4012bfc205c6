package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Outcome;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Things of one kind that a run did not reach, as the terminal, the page and the Markdown list them. */
record Untested(String what, List<String> names) {
    /** The most serious first. A run that failed or never began says nothing by what it missed, and gets no list. */
    static List<Untested> in(SystemReport system) {
        Reached reached = system.reached();
        if (system.failureCount() > 0 || reached.steps() == 0) {
            return List.of();
        }
        Set<String> met = reached.actions().stream()
                .flatMap(action -> action.outcomes().stream())
                .map(Reached.Count::name)
                .collect(Collectors.toSet());
        // These were also called while exploring, which the steps that were sent do not show.
        Set<String> functions =
                reached.functions().stream().map(Insight.Calls::function).collect(Collectors.toSet());
        List<Reached.Action> actions = reached.actions().stream()
                .filter(action -> !functions.contains(action.name()))
                .toList();
        return Stream.of(
                        of(
                                "properties never exercised",
                                reached.properties().stream()
                                        .filter(property -> property.exercised() == 0)
                                        .map(Reached.Property::id)),
                        of(
                                "actions never tried",
                                actions.stream()
                                        .filter(action -> action.outcomes().isEmpty())
                                        .map(Reached.Action::name)),
                        of(
                                "actions always rejected",
                                actions.stream()
                                        .filter(Untested::wasAlwaysRejected)
                                        .map(Reached.Action::name)),
                        of(
                                "functions that always reverted",
                                reached.functions().stream()
                                        .filter(calls -> calls.accepted() == 0)
                                        .map(Insight.Calls::function)),
                        of("rejections never met", reached.reasons().stream().filter(reason -> !met.contains(reason))),
                        of(
                                "situations never reached",
                                reached.labels().stream()
                                        .filter(label -> label.count() == 0)
                                        .map(label -> label.name().replace(system.system() + "/", ""))),
                        of(
                                "transitions never taken",
                                reached.edges().stream()
                                        .filter(edge -> edge.count() == 0)
                                        .map(edge ->
                                                edge.keys() + " " + state(edge.from()) + " -> " + state(edge.to()))),
                        of("lines never run", linesOf(reached, line -> !line.ran())),
                        of("comparisons never on their boundary", linesOf(reached, Insight.Line::neverTied)))
                .filter(kind -> !kind.names.isEmpty())
                .toList();
    }

    /** Such as {@code Vault.sol:12-15}, for lines with no other code between them. */
    private static Stream<String> linesOf(Reached reached, Predicate<Insight.Line> wanted) {
        List<String> runs = new ArrayList<>();
        for (Insight.Source source : reached.sources()) {
            String file = source.path().substring(source.path().lastIndexOf('/') + 1);
            String first = null;
            for (Insight.Line line : source.lines()) {
                if (!wanted.test(line)) {
                    first = null;
                } else if (first == null) {
                    first = file + ":" + line.number();
                    runs.add(first);
                } else {
                    runs.set(runs.size() - 1, first + "-" + line.number());
                }
            }
        }
        return runs.stream();
    }

    private static boolean wasAlwaysRejected(Reached.Action action) {
        return !action.outcomes().isEmpty()
                && action.outcomes().stream().noneMatch(each -> each.name().equals(Outcome.OK.name()));
    }

    private static String state(@Nullable String state) {
        return Objects.toString(state, "absent");
    }

    private static Untested of(String what, Stream<String> names) {
        return new Untested(what, names.toList());
    }
}
