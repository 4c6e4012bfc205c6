package dev.chainstep.properties.invariant;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Branch.Fork;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * An invariant, judged after every step from the SUT's side alone, and so on recordings too. It has one or more rules,
 * each of which says when it applies. A rule reports through its {@link Check}, or by an assertion of any library.
 * Rules never see chain actions as steps: after a rollback the branch is simply shorter.
 */
public final class Requirement {
    /** A rule about an operation, before and after it. */
    public interface ActionRule<O> {
        void check(O operation, Step step, Check check);
    }

    /** A rule about a key while it has some value; {@code fragment.last()} is the step to judge. */
    public interface StateRule {
        void check(Key key, Fragment<Value> fragment, Check check);
    }

    private final String id;
    private final String statement;
    final Vector<Trigger> triggers;
    final Vector<KeyPattern> needs;

    private Requirement(String id, String statement, Vector<Trigger> triggers, Vector<KeyPattern> needs) {
        this.id = id;
        this.statement = statement;
        this.triggers = triggers;
        this.needs = needs;
    }

    public static Requirement named(String id, String statement) {
        return new Requirement(id, statement, Vector.empty(), Vector.empty());
    }

    public String id() {
        return id;
    }

    public String statement() {
        return statement;
    }

    /** On the genesis, whose transitions are the whole first observation. */
    public Requirement atStart(BiConsumer<Step, Check> rule) {
        return with(new Trigger.AtStart(rule));
    }

    /** After every step. */
    public Requirement always(BiConsumer<Step, Check> rule) {
        return with(new Trigger.OnAction(Operation.class, rule));
    }

    /** After every operation of a type or an interface, accepted or not. */
    @SuppressWarnings("unchecked") // The trigger has tested the type.
    public <O> Requirement onAction(Class<O> type, ActionRule<O> rule) {
        return with(new Trigger.OnAction(type, (step, check) -> rule.check((O) step.operation(), step, check)));
    }

    /** Whenever a step changes a key that matches. */
    public Requirement onTransition(KeyPattern keys, BiConsumer<Transition, Check> rule) {
        return with(new Trigger.OnTransition(keys, rule));
    }

    public Requirement onTransition(String keys, BiConsumer<Transition, Check> rule) {
        return onTransition(KeyPattern.of(keys), rule);
    }

    /** Whenever a step changes a projection; the rule gets the fragment that ended. */
    public <T> Requirement onTransition(Projection<T> projection, BiConsumer<Fragment<T>, Check> rule) {
        return always((step, check) -> {
            Fragment<T> fragment = projection.during(step);
            if (fragment.isEnded()) {
                rule.accept(fragment, check);
            }
        });
    }

    /** After every step that is taken while a matching key has this value, the step that changes it included. */
    public Requirement whileIn(KeyPattern keys, Value value, StateRule rule) {
        BiFunction<io.vavr.collection.List<Transition>, Step, io.vavr.collection.List<Transition>> follow =
                (entries, step) -> {
                    for (Transition transition : step.transitions(keys)) {
                        if (value.equals(transition.to())) {
                            entries = entries.prepend(transition);
                        } else if (value.equals(transition.from())) {
                            entries = entries.remove(transition.previous());
                        }
                    }
                    return entries;
                };
        Fold<io.vavr.collection.List<Transition>> inState =
                new Fold<>(genesis -> follow.apply(io.vavr.collection.List.empty(), genesis), follow);
        return always((step, check) -> {
                    for (Transition entry : step.before(inState)) {
                        rule.check(
                                entry.key(),
                                new Fragment<>(value, entry.step(), step, step.changed(entry.key())),
                                check);
                    }
                })

                // It checks nothing, and lets a run see whether the pattern can match a key.
                .onTransition(keys, (change, check) -> {});
    }

    /** At every rollback. What must outlive it goes in a {@link Branch.Memo}. */
    public Requirement onFork(BiConsumer<Fork, Check> rule) {
        return with(new Trigger.OnFork(rule));
    }

    /** Leaves it unchecked for a SUT that does not report all of these. Needed only for keys that no rule reads by name. */
    public Requirement needing(KeyPattern... keys) {
        return new Requirement(id, statement, triggers, needs.appendAll(List.of(keys)));
    }

    private Requirement with(Trigger trigger) {
        return new Requirement(id, statement, triggers.append(trigger), needs);
    }
}
