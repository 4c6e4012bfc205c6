package dev.chainstep.properties.invariant;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.CallSequence;
import dev.chainstep.model.internal.CallSequence.Call;
import dev.chainstep.properties.invariant.Branch.Fork;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs requirements and labels over the steps of one trace after another, each rule only where it applies. */
public final class Checker {
    /** Told, for each requirement or label, how often it was exercised and left unchecked. */
    public interface Counts {
        void accept(String id, boolean isLabel, long exercised, long unchecked);
    }

    private static final Logger STORY = LoggerFactory.getLogger("dev.chainstep.story");
    private static final int MOST_CACHED_PATTERNS = 1024;

    record Entry(Requirement requirement, boolean isLabel, Check check) {}

    record Rule(Entry entry, Trigger trigger) {
        @SuppressWarnings("unchecked") // Each selection is of rules that take the subject's type.
        Call<Object, Void, Checker> call() {
            BiConsumer<Object, Check> rule = (BiConsumer<Object, Check>) trigger.rule();
            Check check = entry.check;
            return (subject, none, checker) -> {
                try {
                    rule.accept(subject, check);
                } catch (RuntimeException | AssertionError e) {
                    checker.threw(entry, e);
                }
            };
        }
    }

    /** The rules that something sets off. */
    record Due(List<Rule> rules, CallSequence<Object, Void, Checker> calls) {
        Due(List<Rule> rules) {
            this(rules, new CallSequence<>(Lists.transform(rules, Rule::call)));
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Due> byAction = new IdentityHashMap<>();
    private final IdentityHashMap<KeyPattern, Due> byPattern = new IdentityHashMap<>();

    private boolean complained;
    private boolean telling;
    private @Nullable NoVerdictException crash;

    public Checker(Iterable<Requirement> requirements, Iterable<Label> labels, Support support) {
        requirements.forEach(requirement -> add(requirement, false, support));
        labels.forEach(label -> add(label.watcher, true, support));
    }

    private void add(Requirement requirement, boolean isLabel, Support support) {
        Entry entry = new Entry(requirement, isLabel, new Check(requirement, () -> complained = true));
        entries.add(entry);
        if (requirement.needs.forAll(support::reportsAll)) {
            requirement.triggers.forEach(trigger -> rules.add(new Rule(entry, trigger)));
        }
    }

    /** The key patterns that set a requirement off, or that it needs. */
    public static List<KeyPattern> patternsOf(Requirement requirement) {
        return requirement
                .triggers
                .flatMap(trigger ->
                        trigger instanceof Trigger.OnTransition on ? List.of(on.keys()) : List.<KeyPattern>of())
                .appendAll(requirement.needs)
                .asJava();
    }

    /** Begins a trace. With {@code telling}, each check that runs is logged. */
    public List<Breach> start(Step genesis, boolean telling) {
        this.telling = telling;
        crash = null;
        entries.forEach(entry -> entry.check.reset());
        run(select(Trigger.AtStart.class::isInstance), genesis);
        return breaches();
    }

    public List<Breach> step(Step step) {
        run(
                byAction.computeIfAbsent(
                        step.operation().getClass(),
                        type -> select(trigger -> trigger instanceof Trigger.OnAction on
                                && on.type().isAssignableFrom(type))),
                step);
        for (Transition transition : step.transitions()) {
            KeyHistory key = transition.history;
            if (key.rules == null) {
                key.rules = rulesFor(key.key);
            }
            run(key.rules, transition);
        }
        return breaches();
    }

    public List<Breach> fork(Fork fork) {
        run(select(Trigger.OnFork.class::isInstance), fork);
        return breaches();
    }

    /** What a rule threw, if one did. After a wrong step that is no surprise; otherwise the rule itself is at fault. */
    public @Nullable NoVerdictException crash() {
        return crash;
    }

    public void report(Counts counts) {
        entries.forEach(entry ->
                counts.accept(entry.requirement.id(), entry.isLabel, entry.check.exercised, entry.check.unchecked));
    }

    private Due select(Predicate<Trigger> due) {
        return new Due(rules.stream().filter(rule -> due.test(rule.trigger)).toList());
    }

    private Due rulesFor(Key key) {
        // Keys with names in them have a pattern each.
        if (byPattern.size() == MOST_CACHED_PATTERNS) {
            byPattern.clear();
        }
        Due due = byPattern.computeIfAbsent(
                key.pattern(),
                kind -> select(trigger ->
                        trigger instanceof Trigger.OnTransition on && on.keys().mayMatch(kind)));
        Predicate<Rule> matches =
                rule -> ((Trigger.OnTransition) rule.trigger).keys().matches(key);
        return Iterables.all(due.rules, matches::test)
                ? due
                : new Due(due.rules.stream().filter(matches).toList());
    }

    private void run(Due due, Object subject) {
        due.calls.run(subject, null, this);
    }

    private void threw(Entry entry, Throwable thrown) {
        if (thrown instanceof Unreported) {
            entry.check.unchecked();
        } else if (!(thrown instanceof AssertionError || thrown instanceof WrongValueException)) {
            crash = new NoVerdictException(
                    (entry.isLabel ? "the label " : "the requirement ") + entry.requirement.id() + " threw " + thrown,
                    thrown);
        } else if (!entry.isLabel) {
            entry.check.fail(String.valueOf(thrown.getMessage()).strip());
        }
    }

    private List<Breach> breaches() {
        if (telling) {
            tell("checked", false);
            tell("reached", true);
        }
        return complained ? takeComplaints() : List.of();
    }

    private void tell(String verb, boolean labels) {
        List<String> ids = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.isLabel == labels && entry.check.told < entry.check.exercised) {
                entry.check.told = entry.check.exercised;
                ids.add(entry.requirement.id());
            }
        }
        if (!ids.isEmpty()) {
            STORY.debug("        {} {}", verb, String.join(", ", ids));
        }
    }

    private List<Breach> takeComplaints() {
        complained = false;
        List<Breach> breaches = new ArrayList<>();
        for (Entry entry : entries) {
            Breach complaint = entry.check.complaint;
            if (complaint != null) {
                breaches.add(complaint);
                if (telling) {
                    STORY.debug("        {} BROKEN: {}", complaint.property(), complaint.message());
                }
                entry.check.complaint = null;
            }
        }
        return breaches;
    }
}
