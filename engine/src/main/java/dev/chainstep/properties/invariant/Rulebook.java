package dev.chainstep.properties.invariant;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.internal.CallSequence;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of some requirements and labels, by what sets them off. Threads and runs share one, which stays warm. */
public final class Rulebook {
    /** A requirement or a label, and the place of its {@link Check} in a checker. */
    record Entry(Requirement requirement, boolean isLabel, int place) {}

    /**
     * @param ofAnyKey for a rule about transitions, a call that first looks whether the key matches
     */
    private record Rule(
            Entry entry,
            Trigger trigger,
            CallSequence.Call<Object, Check[], Checker> call,
            CallSequence.Call<Object, Check[], Checker> ofAnyKey) {}

    final List<Entry> entries = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final Map<List<CallSequence.Call<Object, Check[], Checker>>, CallSequence<Object, Check[], Checker>>
            sequences = new ConcurrentHashMap<>();
    private final Iterable<Requirement> requirements;
    private final Iterable<Label> labels;

    public Rulebook(Iterable<Requirement> requirements, Iterable<Label> labels) {
        this.requirements = requirements;
        this.labels = labels;
        requirements.forEach(requirement -> add(new Entry(requirement, false, entries.size())));
        labels.forEach(label -> add(new Entry(label.watcher, true, entries.size())));
    }

    public boolean isOf(Iterable<Requirement> otherRequirements, Iterable<Label> otherLabels) {
        return Iterables.elementsEqual(requirements, otherRequirements) && Iterables.elementsEqual(labels, otherLabels);
    }

    /** They take the genesis. */
    CallSequence<Object, Check[], Checker> atStart(Support support) {
        return select(support, rule -> rule.trigger instanceof Trigger.AtStart ? rule.call : null);
    }

    /** They take a {@link Fork}. */
    CallSequence<Object, Check[], Checker> onFork(Support support) {
        return select(support, rule -> rule.trigger instanceof Trigger.OnFork ? rule.call : null);
    }

    /** They take a step with this type of operation. */
    CallSequence<Object, Check[], Checker> onAction(Support support, Class<?> operation) {
        return select(
                support,
                rule -> rule.trigger instanceof Trigger.OnAction on && on.type().isAssignableFrom(operation)
                        ? rule.call
                        : null);
    }

    /** They take a transition of a key whose {@link Key#pattern()} is {@code kind}. */
    CallSequence<Object, Check[], Checker> onTransition(Support support, KeyPattern kind) {
        return select(support, rule -> {
            if (rule.trigger instanceof Trigger.OnTransition on && on.keys().mayMatch(kind)) {
                return on.keys().covers(kind) ? rule.call : rule.ofAnyKey;
            }
            return null;
        });
    }

    private CallSequence<Object, Check[], Checker> select(
            Support support, Function<Rule, CallSequence.@Nullable Call<Object, Check[], Checker>> callIfDue) {
        List<CallSequence.Call<Object, Check[], Checker>> due = new ArrayList<>();
        for (Rule rule : rules) {
            CallSequence.Call<Object, Check[], Checker> call = callIfDue.apply(rule);
            if (call != null && rule.entry.requirement.needs.forAll(support::reportsAll)) {
                due.add(call);
            }
        }
        return sequences.computeIfAbsent(due, CallSequence::new);
    }

    private void add(Entry entry) {
        entries.add(entry);
        for (Trigger trigger : entry.requirement.triggers) {
            CallSequence.Call<Object, Check[], Checker> call = guarded(entry, trigger.rule());
            rules.add(new Rule(entry, trigger, call, (subject, checks, checker) -> {
                if (((Trigger.OnTransition) trigger).keys().matches(((Transition) subject).key())) {
                    call.run(subject, checks, checker);
                }
            }));
        }
    }

    @SuppressWarnings("unchecked") // Each selection above is of rules that take one type.
    private static CallSequence.Call<Object, Check[], Checker> guarded(Entry entry, BiConsumer<?, Check> rule) {
        BiConsumer<Object, Check> body = (BiConsumer<Object, Check>) rule;
        return (subject, checks, checker) -> {
            try {
                body.accept(subject, checks[entry.place]);
            } catch (RuntimeException | AssertionError e) {
                checker.threw(entry, e);
            }
        };
    }
}
