package dev.chainstep.properties.invariant;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.WrongValueException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs requirements and labels over the steps of one trace after another, each rule only where it applies. */
public final class Checker {
    /** Told, for each requirement or label, how often it was exercised and left unchecked. */
    public interface Counts {
        void accept(String id, boolean isLabel, long exercised, long unchecked);
    }

    private record Entry(Requirement requirement, boolean isLabel, Check check) {}

    private record Rule<T>(Entry entry, BiConsumer<T, Check> body) {}

    private record KeyRules(KeyPattern keys, List<Rule<Transition>> rules) {}

    private static final Logger STORY = LoggerFactory.getLogger("dev.chainstep.story");
    private static final int MOST_CACHED_PATTERNS = 1024;

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> active = new ArrayList<>();
    private final List<Rule<Step>> atStart = new ArrayList<>();
    private final List<Rule<Fork>> onFork = new ArrayList<>();
    private final IdentityHashMap<Class<?>, List<Rule<Step>>> byAction = new IdentityHashMap<>();
    private final IdentityHashMap<KeyPattern, List<KeyRules>> byPattern = new IdentityHashMap<>();
    private final Set<String> checked = new LinkedHashSet<>();
    private final Set<String> reached = new LinkedHashSet<>();
    private boolean complained;
    private boolean telling;
    private @Nullable RuntimeException crash;

    public Checker(Iterable<Requirement> requirements, Iterable<Label> labels, Support support) {
        requirements.forEach(requirement -> entries.add(new Entry(requirement, false, new Check())));
        labels.forEach(label -> entries.add(new Entry(label.watcher, true, new Check())));
        entries.stream()
                .filter(entry -> entry.requirement.needs.forAll(support::reportsAll))
                .forEach(active::add);
        for (Entry entry : active) {
            for (Trigger trigger : entry.requirement.triggers) {
                if (trigger instanceof Trigger.AtStart start) {
                    atStart.add(new Rule<>(entry, start.rule()));
                } else if (trigger instanceof Trigger.OnFork fork) {
                    onFork.add(new Rule<>(entry, fork.rule()));
                }
            }
        }
    }

    /** Begins a trace. With {@code telling}, each check that runs is logged. */
    public List<Breach> start(Step genesis, boolean telling) {
        this.telling = telling;
        crash = null;
        for (Entry entry : entries) {
            entry.check.exercised = 0;
            entry.check.unchecked = 0;
        }
        run(atStart, genesis);
        return breaches();
    }

    public List<Breach> step(Step step) {
        run(rulesFor(step.operation().getClass()), step);
        List<Transition> transitions = step.transitions();
        for (int i = 0; i < transitions.size(); i++) {
            Transition transition = transitions.get(i);
            List<KeyRules> candidates = rulesFor(transition.key().pattern());
            for (int j = 0; j < candidates.size(); j++) {
                if (candidates.get(j).keys.matches(transition.key())) {
                    run(candidates.get(j).rules, transition);
                }
            }
        }
        return breaches();
    }

    public List<Breach> fork(Fork fork) {
        run(onFork, fork);
        return breaches();
    }

    /** What a rule threw, if one did. After a wrong step that is no surprise; otherwise the rule itself is at fault. */
    public @Nullable RuntimeException crash() {
        return crash;
    }

    public void report(Counts counts) {
        entries.forEach(entry ->
                counts.accept(entry.requirement.id(), entry.isLabel, entry.check.exercised, entry.check.unchecked));
    }

    private List<Rule<Step>> rulesFor(Class<?> operation) {
        List<Rule<Step>> rules = byAction.get(operation);
        if (rules == null) {
            rules = new ArrayList<>();
            for (Entry entry : active) {
                for (Trigger trigger : entry.requirement.triggers) {
                    if (trigger instanceof Trigger.OnAction action
                            && action.type().isAssignableFrom(operation)) {
                        rules.add(new Rule<>(entry, action.rule()));
                    }
                }
            }
            byAction.put(operation, rules);
        }
        return rules;
    }

    private List<KeyRules> rulesFor(KeyPattern kind) {
        List<KeyRules> groups = byPattern.get(kind);
        if (groups == null) {
            Map<KeyPattern, KeyRules> grouped = new LinkedHashMap<>();
            for (Entry entry : active) {
                for (Trigger trigger : entry.requirement.triggers) {
                    if (trigger instanceof Trigger.OnTransition on && on.keys().mayMatch(kind)) {
                        grouped.computeIfAbsent(on.keys(), keys -> new KeyRules(keys, new ArrayList<>()))
                                .rules
                                .add(new Rule<>(entry, on.rule()));
                    }
                }
            }
            // Keys with names or hashes in them have a pattern each.
            if (byPattern.size() == MOST_CACHED_PATTERNS) {
                byPattern.clear();
            }
            groups = new ArrayList<>(grouped.values());
            byPattern.put(kind, groups);
        }
        return groups;
    }

    private <T> void run(List<Rule<T>> rules, T subject) {
        for (int i = 0; i < rules.size(); i++) {
            Entry entry = rules.get(i).entry;
            Check check = entry.check;
            long before = check.exercised;
            try {
                rules.get(i).body.accept(subject, check);
            } catch (Unreported e) {
                check.unchecked();
            } catch (AssertionError | WrongValueException e) {
                if (!entry.isLabel) {
                    check.fail(String.valueOf(e.getMessage()).strip());
                }
            } catch (RuntimeException e) {
                crash = new NoVerdictException(
                        (entry.isLabel ? "the label " : "the requirement ") + entry.requirement.id() + " threw " + e,
                        e);
            }
            complained |= check.complaint != null;
            if (telling && check.exercised > before) {
                (entry.isLabel ? reached : checked).add(entry.requirement.id());
            }
        }
    }

    private static void tell(String verb, Set<String> ids) {
        if (!ids.isEmpty()) {
            STORY.debug("        {} {}", verb, String.join(", ", ids));
            ids.clear();
        }
    }

    private List<Breach> breaches() {
        if (telling) {
            tell("checked", checked);
            tell("reached", reached);
        }
        if (!complained) {
            return List.of();
        }
        complained = false;
        List<Breach> breaches = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.check.complaint != null) {
                breaches.add(new Breach(entry.requirement.id(), entry.requirement.statement(), entry.check.complaint));
                if (telling) {
                    STORY.debug("        {} BROKEN: {}", entry.requirement.id(), entry.check.complaint);
                }
                entry.check.complaint = null;
            }
        }
        return breaches;
    }
}
