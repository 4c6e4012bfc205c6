package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Default;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Catalog;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A system's coverage beside all that it could have reached: what was never reached has a count of 0. */
public record Reached(
        long traces,
        long steps,
        long accepted,
        long secondRunSteps,
        List<Property> properties,
        List<Count> labels,
        List<Count> known,
        List<Action> actions,
        List<String> reasons,
        List<Edge> edges,
        @Default("trace") String traceNoun,
        @Default("step") String stepNoun,
        @Default("[]") List<Insight.Source> sources,
        @Default("[]") List<Insight.Calls> functions) {

    /** Where a system has a chain and these were not tried, C1 and C2 say so. */
    private static final Set<String> CHAIN_ACTIONS =
            Set.of(Operation.nameOf(ChainOperation.Rollback.class), Operation.nameOf(ChainOperation.Restart.class));

    public record Count(String name, long count) {}

    /** {@code undecided} counts the times that it applied but could not be judged. */
    public record Property(String id, String statement, long exercised, long undecided) {}

    public record Action(String name, List<Count> outcomes) {}

    /** A change of state; null is absence. It is {@code declared} if the system's narrator lists it. */
    public record Edge(
            String keys, @Nullable String from, @Nullable String to, boolean declared, long count) {}

    static Reached of(Narrator narrator, SystemResult result) {
        Coverage coverage = result.coverage();
        Catalog catalog = result.catalog();
        SortedMap<String, SortedMap<String, Long>> outcomes = coverage.outcomes();
        Map<String, Long> labels = new TreeMap<>();
        // A comparison with a recording alone looks for no labels, so it misses none.
        if (!catalog.properties().containsKey("golden")) {
            catalog.labels().forEach(label -> labels.put(label, 0L));
        }
        labels.putAll(coverage.counts(Coverage.Kind.LABEL));
        return new Reached(
                coverage.traces(),
                coverage.steps(),
                coverage.accepted(),
                coverage.secondRunSteps(),
                union(
                                catalog.properties().keySet(),
                                coverage.counts(Coverage.Kind.EXERCISED).keySet())
                        .stream()
                        .map(id -> new Property(
                                id,
                                Strings.nullToEmpty(catalog.properties().get(id)),
                                result.exercised(id),
                                coverage.count(Coverage.Kind.UNCHECKED, id)))
                        .toList(),
                counts(labels),
                counts(coverage.counts(Coverage.Kind.KNOWN)),
                union(catalog.actions(), outcomes.keySet()).stream()
                        .filter(name -> outcomes.containsKey(name) || !CHAIN_ACTIONS.contains(name))
                        .map(name -> new Action(name, counts(outcomes.getOrDefault(name, ImmutableSortedMap.of()))))
                        .toList(),
                catalog.reasons(),
                edges(narrator.edges(), coverage),
                catalog.traceNoun(),
                catalog.stepNoun(),
                result.insight().sources(),
                result.insight().functions());
    }

    /** Such as {@code 1,000 traces, 183,002 steps (76% accepted)}. Only the steps of actions are accepted or not. */
    String extent() {
        boolean judged = steps > 0 && !actions.isEmpty();
        return Printable.count(traces, traceNoun) + ", " + Printable.count(steps, stepNoun)
                + (judged ? " (" + Printable.percent(accepted, steps) + " accepted)" : "");
    }

    Reached plus(Reached other) {
        return new Reached(
                traces + other.traces,
                steps + other.steps,
                accepted + other.accepted,
                secondRunSteps + other.secondRunSteps,
                merge(
                        properties,
                        other.properties,
                        Property::id,
                        (a, b) ->
                                new Property(a.id, a.statement, a.exercised + b.exercised, a.undecided + b.undecided)),
                sum(labels, other.labels),
                sum(known, other.known),
                merge(actions, other.actions, Action::name, (a, b) -> new Action(a.name, sum(a.outcomes, b.outcomes))),
                union(reasons, other.reasons),
                merge(
                        edges,
                        other.edges,
                        edge -> Arrays.asList(edge.keys, edge.from, edge.to),
                        (a, b) -> new Edge(a.keys, a.from, a.to, a.declared || b.declared, a.count + b.count)),
                traceNoun,
                stepNoun,
                merge(sources, other.sources, Insight.Source::path, Reached::eitherRan),
                merge(
                        functions,
                        other.functions,
                        Insight.Calls::function,
                        (a, b) -> new Insight.Calls(
                                a.function(),
                                a.isView(),
                                a.made() + b.made(),
                                a.accepted() + b.accepted(),
                                a.outOfGas() + b.outOfGas())));
    }

    private static Insight.Source eitherRan(Insight.Source first, Insight.Source second) {
        return new Insight.Source(
                first.path(),
                merge(
                        first.lines(),
                        second.lines(),
                        Insight.Line::number,
                        (a, b) -> !a.ran() || (b.ran() && a.neverTied()) ? b : a));
    }

    static <T> List<T> union(Collection<T> first, Collection<T> second) {
        return merge(first, second, item -> item, (kept, same) -> kept);
    }

    private static List<Edge> edges(List<Narrator.Edge> declared, Coverage coverage) {
        Map<Narrator.Edge, Long> taken = new LinkedHashMap<>();
        coverage.transitions()
                .forEach((change, count) ->
                        taken.put(new Narrator.Edge(change.keys(), change.from(), change.to()), count));
        return union(declared, taken.keySet()).stream()
                .filter(edge -> coverage.hasFewStates(edge.keys()))
                .map(edge -> new Edge(
                        edge.keys().toString(),
                        edge.from(),
                        edge.to(),
                        declared.contains(edge),
                        taken.getOrDefault(edge, 0L)))
                .toList();
    }

    private static List<Count> counts(Map<String, Long> byName) {
        return byName.entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static List<Count> sum(List<Count> first, List<Count> second) {
        return merge(first, second, Count::name, (a, b) -> new Count(a.name, a.count + b.count));
    }

    private static <T> List<T> merge(
            Collection<T> first, Collection<T> second, Function<T, Object> identity, BinaryOperator<T> add) {
        Map<Object, T> merged = new LinkedHashMap<>();
        Iterables.concat(first, second).forEach(item -> merged.merge(identity.apply(item), item, add));
        return List.copyOf(merged.values());
    }
}
