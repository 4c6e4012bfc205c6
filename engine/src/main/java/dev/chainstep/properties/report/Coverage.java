package dev.chainstep.properties.report;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the traces of a run reached. Every count is a sum, so parts can be merged in any order. */
public final class Coverage {
    /** Keys whose text takes more values than this are no state machine, and get no graph. */
    private static final int MOST_EDGES = 400;

    private static final int LONGEST_STATE = 32;

    /** The kinds of thing that are counted by name. */
    public enum Kind {
        /** Traces that reached a label, by its full name. */
        LABEL,
        /** How often a property was exercised. */
        EXERCISED,
        /** How often a property applied but could not be judged. */
        UNCHECKED,
        /** Traces that steered round a known defect, or stopped short of it. */
        KNOWN,
        /** What a summary owns up to, by a sentence with a {@code %s} for the count. */
        LEFT_OUT,
        /** Traces that had none of their own operations accepted, by the known defects that they met, if any. */
        IDLE
    }

    public record Count(Kind kind, String name, long count) {}

    /** A change between two named states of a kind of key. Null is absence. */
    public record Change(
            KeyPattern keys,
            @Nullable String from,
            @Nullable String to) {}

    private record Edge(@Nullable Value from, @Nullable Value to) {}

    private long traces;
    private long steps;
    private long accepted;
    private long ownSteps;
    private long ownAccepted;
    private long secondRunSteps;
    private final Map<Kind, Map<String, long[]>> named = new java.util.EnumMap<>(Kind.class);
    private final Map<String, Map<Outcome, long[]>> outcomes = new HashMap<>();
    private final Map<KeyPattern, Map<Edge, long[]>> edges = new HashMap<>();

    /** Counts a trace's steps; {@code kindOf} gives the pattern under which a key's transitions are drawn. */
    public void addTrace(int sent, List<Step> history, Function<Key, KeyPattern> kindOf) {
        traces++;
        steps += sent;

        for (int i = 0; i < history.size(); i++) {
            Step step = history.get(i);
            accepted += step.accepted() ? 1 : 0;
            if (isOwn(step.operation())) {
                ownSteps++;
                ownAccepted += step.accepted() ? 1 : 0;
            }
            add(
                    outcomes.computeIfAbsent(Operation.nameOf(step.operation()), same -> new HashMap<>()),
                    step.outcome(),
                    1);
            if (step.chainAction() == null) {
                List<Transition> transitions = step.transitions();
                for (int j = 0; j < transitions.size(); j++) {
                    countTransition(transitions.get(j), kindOf);
                }
            }
        }
    }

    private void countTransition(Transition transition, Function<Key, KeyPattern> kindOf) {
        Value from = transition.from();
        Value to = transition.to();
        if (isState(to) && isState(from)) {
            addEdge(kindOf.apply(transition.key()), new Edge(from, to), 1);
        }
    }

    public void add(Kind kind, String name, long count) {
        if (count > 0) {
            add(named.computeIfAbsent(kind, same -> new HashMap<>()), name, count);
        }
    }

    public void addSecondRunSteps(long count) {
        secondRunSteps += count;
    }

    public void addAll(Coverage other) {
        traces += other.traces;
        steps += other.steps;
        accepted += other.accepted;
        ownSteps += other.ownSteps;
        ownAccepted += other.ownAccepted;
        secondRunSteps += other.secondRunSteps;
        other.named.forEach((kind, counts) -> counts.forEach((name, count) -> add(kind, name, count[0])));
        other.outcomes.forEach((action, counts) -> counts.forEach(
                (outcome, count) -> add(outcomes.computeIfAbsent(action, same -> new HashMap<>()), outcome, count[0])));
        other.edges.forEach((keys, counts) -> counts.forEach((edge, count) -> addEdge(keys, edge, count[0])));
    }

    public long traces() {
        return traces;
    }

    public long steps() {
        return steps;
    }

    public long accepted() {
        return accepted;
    }

    /** Whether the SUT rejected every operation that was neither a tick nor a chain action, or accepted none at all. */
    public boolean acceptedNothing() {
        return accepted == 0 || (ownSteps > 0 && ownAccepted == 0);
    }

    public static boolean isOwn(Operation operation) {
        return !(ChainOperation.is(operation) || operation instanceof ClockOperation);
    }

    /** Operations that second runs sent to the SUT, besides {@link #steps()}. */
    public long secondRunSteps() {
        return secondRunSteps;
    }

    public long count(Kind kind, String name) {
        long[] count = named.getOrDefault(kind, Map.of()).get(name);
        return count == null ? 0 : count[0];
    }

    public SortedMap<String, Long> counts(Kind kind) {
        return sorted(named.getOrDefault(kind, Map.of()));
    }

    /** Steps by action and outcome. */
    public SortedMap<String, SortedMap<String, Long>> outcomes() {
        SortedMap<String, SortedMap<String, Long>> byName = new TreeMap<>();
        outcomes.forEach((action, counts) -> byName.put(action, sorted(counts)));
        return byName;
    }

    /** How often keys with a few named states went from one to another. */
    public Map<Change, Long> transitions() {
        Map<Change, Long> graph = new TreeMap<>(Comparator.comparing(Change::toString));
        edges.forEach((keys, counts) -> {
            if (hasFewStates(keys)) {
                counts.forEach((edge, count) -> graph.put(
                        new Change(keys, Objects.toString(edge.from, null), Objects.toString(edge.to, null)),
                        count[0]));
            }
        });
        return graph;
    }

    /** Whether the transitions of these keys were counted to the end. */
    public boolean hasFewStates(KeyPattern keys) {
        return edges.getOrDefault(keys, Map.of()).size() <= MOST_EDGES;
    }

    private void addEdge(KeyPattern keys, Edge edge, long count) {
        Map<Edge, long[]> counts = edges.computeIfAbsent(keys, same -> new HashMap<>());
        if (counts.size() <= MOST_EDGES) {
            add(counts, edge, count);
        }
    }

    private static boolean isState(@Nullable Value value) {
        return value == null
                || value instanceof Value.Bool
                || (value instanceof Value.Text text && text.asText().length() <= LONGEST_STATE);
    }

    private static <K> void add(Map<K, long[]> counts, K key, long count) {
        counts.computeIfAbsent(key, same -> new long[1])[0] += count;
    }

    private static SortedMap<String, Long> sorted(Map<?, long[]> counts) {
        SortedMap<String, Long> sorted = new TreeMap<>();
        counts.forEach((key, count) -> sorted.put(key.toString(), count[0]));
        return sorted;
    }
}
