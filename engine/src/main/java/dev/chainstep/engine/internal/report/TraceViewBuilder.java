package dev.chainstep.engine.internal.report;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Finding.Evidence;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.RecordForm;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one failing trace into a {@link TraceView}. */
final class TraceViewBuilder {
    private static final int LONGEST_VALUE = 2_000;
    private static final int LONGEST_DIFFERENCE = 50_000;
    private static final int MOST_MARKS = 5_000;
    /** A narrator may read a whole fragment to explain one change, so only the end of a long trace gets notes. */
    private static final int NARRATED_STEPS = 300;

    private final Narrator narrator;
    private final Finding finding;
    private final Evidence evidence;
    private final Branch branch;
    private final Narration narration;
    private final Map<Key, Integer> places = new LinkedHashMap<>();
    private final Set<Step> onBranch;
    private final Map<Key, Difference> differing = new LinkedHashMap<>();
    /** The lanes of each entity, such as those of {@code operator/3/status} under {@code operator/3}. */
    private final Map<String, List<Key>> lanesByEntity = new HashMap<>();

    private final SortedSet<Key> lanes = new TreeSet<>();

    TraceViewBuilder(Narrator narrator, Finding finding, Evidence evidence) {
        this.narrator = narrator;
        this.finding = finding;
        this.evidence = evidence;
        branch = evidence.branch();
        onBranch = new HashSet<>(branch.steps());
        finding.failure().differences().stream()
                .filter(Difference::isOfKey)
                .forEach(difference -> differing.put(Key.of(difference.subject()), difference));
        narration = new Narration(narrator, differing.keySet());
    }

    /** Keeps as many of the last steps as weigh no more than the allowance. */
    TraceView build(long allowance) {
        List<Narrator.Mark> marks = narration.marks(branch);
        marks = marks.subList(Math.max(0, marks.size() - MOST_MARKS), marks.size());
        chooseLanes(marks);
        Deque<TraceView.Row> rows = new ArrayDeque<>();
        int omitted = finding.failure().step();
        for (long weight = 0; omitted > 0 && weight < allowance; omitted--) {
            rows.addFirst(row(omitted - 1));
            weight += TraceViews.weight(rows.getFirst());
        }
        differing.keySet().forEach(key -> places.putIfAbsent(key, places.size()));
        List<TraceView.Change> start = observationAfter(omitted);
        List<Integer> lanePlaces = lanes.stream().map(this::place).toList();
        return new TraceView(
                text(Printable.fields(RecordForm.valueOf(branch.config()).asObject()), LONGEST_DIFFERENCE),
                StepText.hasTime(branch) ? narrator.timeUnit() : "",
                evidence.comparedWith(),
                finding.failure().reference(),
                omitted,
                (omitted == 0 ? branch.genesis() : branch.history().get(omitted - 1)).timeAfter(),
                places.keySet().stream()
                        .map(key -> text(key.toString(), LONGEST_VALUE))
                        .toList(),
                lanePlaces,
                start,
                List.copyOf(rows),
                marks.stream().map(this::mark).toList(),
                finding.failure().differences().stream().map(this::mismatch).toList(),
                Printable.lines("", finding.logTail()),
                Option.of(BlockTree.of(evidence.operations()
                                .subList(0, finding.failure().step())))
                        .filter(tree -> !tree.boxes().isEmpty()));
    }

    private void chooseLanes(List<Narrator.Mark> marks) {
        marks.stream().map(Narrator.Mark::lane).filter(Objects::nonNull).forEach(lanes::add);
        Stream.concat(
                        narration.declaresLanes() ? Stream.of(branch.genesis()) : Stream.empty(),
                        branch.history().stream())
                .flatMap(step -> step.transitions().stream())
                .map(Transition::key)
                .filter(narration::isLane)
                .forEach(lanes::add);
        lanes.stream()
                .filter(key -> key.length() > 1)
                .forEach(key -> lanesByEntity
                        .computeIfAbsent(key.segment(0) + "/" + key.segment(1), entity -> new ArrayList<>())
                        .add(key));
    }

    private TraceView.Row row(int index) {
        Operation operation = evidence.operations().get(index);
        Step step = index < branch.history().size() ? branch.history().get(index) : null;
        boolean own = !(operation instanceof ChainOperation);
        boolean narrated =
                own && onBranch.contains(step) && index >= finding.failure().step() - NARRATED_STEPS;
        return new TraceView.Row(
                StepText.action(operation),
                text(StepText.arguments(operation, narrator), LONGEST_VALUE),
                step == null ? null : text(step.outcome().name(), LONGEST_VALUE),
                Option.of(step == null ? null : value(step.result())),
                (step == null ? branch.tip() : step).timeAfter(),
                step != null && own && !onBranch.contains(step),
                step == null
                        ? List.of()
                        : step.transitions().stream()
                                .map(each -> change(each.key(), each.to()))
                                .toList(),
                RecordForm.valueOf(operation).asObject().entrySet().stream()
                        .flatMap(field ->
                                lanesByEntity.getOrDefault(field.getKey() + "/" + field.getValue(), List.of()).stream())
                        .map(this::place)
                        .toList(),
                step != null && narrated
                        ? narration.notes(step).stream()
                                .map(note -> text(note, LONGEST_VALUE))
                                .toList()
                        : List.of());
    }

    private List<TraceView.Change> observationAfter(int steps) {
        Map<Key, Value> state = new LinkedHashMap<>();
        for (Step step :
                Iterables.concat(List.of(branch.genesis()), branch.history().subList(0, steps))) {
            step.transitions().forEach(each -> state.compute(each.key(), (same, old) -> each.to()));
        }
        return state.entrySet().stream()
                .map(entry -> change(entry.getKey(), entry.getValue()))
                .toList();
    }

    private TraceView.Change change(Key key, @Nullable Value to) {
        return new TraceView.Change(place(key), value(to));
    }

    private TraceView.Mark mark(Narrator.Mark mark) {
        return new TraceView.Mark(
                mark.lane() == null ? null : place(mark.lane()),
                mark.kind(),
                mark.from(),
                mark.to(),
                mark.step(),
                text(mark.text().replace('\n', ' '), LONGEST_VALUE));
    }

    private TraceView.Mismatch mismatch(Difference difference) {
        Contrast sides = Contrast.of(difference).within(LONGEST_DIFFERENCE);
        return new TraceView.Mismatch(
                difference.isOfKey() ? place(Key.of(difference.subject())) : null,
                text(difference.subject(), LONGEST_VALUE),
                sides.expected(),
                sides.actual());
    }

    private int place(Key key) {
        return places.computeIfAbsent(key, same -> places.size());
    }

    private static @Nullable String value(@Nullable Value value) {
        return value == null ? null : text(value.toString(), LONGEST_VALUE);
    }

    private static String text(String text, int longest) {
        return Printable.line(Ascii.truncate(text, longest, "..."));
    }
}
