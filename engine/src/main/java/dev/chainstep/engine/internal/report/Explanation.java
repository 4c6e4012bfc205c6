package dev.chainstep.engine.internal.report;

import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Fragment;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells when, why and how keys went through their states: their fragments on the branch that won. */
public final class Explanation {
    private static final int MOST_ACTIONS = 12;

    private final Branch branch;
    private final Narrator narrator;
    private final boolean timed;
    private final StringBuilder text = new StringBuilder();

    private Explanation(Branch branch, Narrator narrator) {
        this.branch = branch;
        this.narrator = narrator;
        timed = StepText.hasTime(branch);
    }

    /** The keys that ever had a value on the branch, in order. */
    public static SortedSet<Key> keysOf(Branch branch) {
        return Stream.concat(Stream.of(branch.genesis()), branch.steps().stream())
                .flatMap(step -> step.transitions().stream())
                .map(Transition::key)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static String of(Branch branch, Narrator narrator, Key key) {
        return new Explanation(branch, narrator).tell(key);
    }

    private String tell(Key key) {
        Deque<Transition> transitions = new ArrayDeque<>();
        for (Transition each = branch.tip().latestTransition(key); each != null; each = each.previous()) {
            transitions.addFirst(each);
        }
        text.append(Printable.line(key.toString())).append('\n');
        while (!transitions.isEmpty()) {
            Transition began = transitions.remove();
            Step step = began.step();
            String cause = step.position() == 0
                    ? "at genesis"
                    : when(step) + "step " + step.number() + ", " + StepText.of(step, narrator);
            text.append(Printable.lines("  ", Printable.value(began.to()) + "  " + cause));
            if (step.position() > 0) {
                reasons(began).forEach(reason -> text.append(Printable.lines("      ", reason)));
            }
            meanwhile(
                    key,
                    transitions.isEmpty()
                            ? branch.tip().fragment(key)
                            : transitions.element().ended());
        }
        return text.toString();
    }

    private List<String> reasons(Transition transition) {
        try {
            return narrator.explain(transition);
        } catch (Unreported e) {
            return List.of("(no details: " + e.getMessage() + ")");
        }
    }

    private String when(Step step) {
        String slots =
                step.spansSeveralSlots() ? "s " + step.firstSlot() + " to " + step.timeAfter() : " " + step.timeAfter();
        return timed ? "in " + narrator.timeUnit() + slots + ", " : "";
    }

    /** The actions that name the key's entity as the key does, such as {@code impl 3} for {@code impl/3}. */
    private void meanwhile(Key key, Fragment<Value> fragment) {
        List<Step> about = key.length() < 2
                ? List.of()
                : fragment.steps().stream()
                        .filter(step -> !(fragment.isEnded() && step == fragment.last()))
                        .filter(step -> Value.of(key.segment(1))
                                .equals(RecordForm.valueOf(step.operation())
                                        .asObject()
                                        .get(key.segment(0))))
                        .toList();
        about.stream()
                .limit(MOST_ACTIONS)
                .forEach(step -> text.append(Printable.lines(
                        "      . ", when(step) + "step " + step.number() + ", " + StepText.of(step, narrator))));
        if (about.size() > MOST_ACTIONS) {
            text.append("      . and ").append(about.size() - MOST_ACTIONS).append(" more\n");
        }
    }
}
