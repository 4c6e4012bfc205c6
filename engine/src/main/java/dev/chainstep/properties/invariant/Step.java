package dev.chainstep.properties.invariant;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One operation and what the SUT made of it, with the observation before and after. Once a step is rolled back, only
 * its operation, outcome, slots and {@link #transitions()} still hold.
 *
 * <p>Reading a key that a partial SUT does not report leaves the requirement unchecked for this step.
 */
public final class Step {
    /** The operation of the step that stands for the state before the first real one. */
    public record Genesis() implements Operation {}

    private final Branch branch;
    private final int number;
    private final int position;
    private final Operation operation;
    private final Outcome outcome;
    private final boolean accepted;
    private final @Nullable Value result;
    private final long timeBefore;
    private final long timeAfter;
    final List<Transition> changed;

    Step(Branch branch, int number, int position, Operation operation, Reply reply, long timeBefore, long timeAfter) {
        this.branch = branch;
        this.number = number;
        this.position = position;
        this.operation = operation;
        this.outcome = reply.outcome();
        this.accepted = outcome.isOk();
        this.result = reply.result();
        this.timeBefore = timeBefore;
        this.timeAfter = timeAfter;
        Observation changes = reply.changes();
        changed = new ArrayList<>(changes == null ? 0 : changes.size());
    }

    public Branch branch() {
        return branch;
    }

    public <C> C config(Class<C> type) {
        return type.cast(branch.config());
    }

    /** Its place in the trace, from 1. */
    public int number() {
        return number;
    }

    /** Its place on the current branch, from 1: chain actions and undone steps do not count. */
    public int position() {
        return position;
    }

    /** The step before it on the branch; the genesis for the first. */
    public Step previous() {
        return branch.at(Math.max(0, position - 1));
    }

    public Operation operation() {
        return operation;
    }

    /** The operation, if it is a rollback or a restart. Only {@link Branch#history()} has such steps. */
    public @Nullable ChainOperation chainAction() {
        return ChainOperation.is(operation) ? (ChainOperation) operation : null;
    }

    /** It may be {@link Outcome#REJECTED}, so compare reasons with {@link Outcome#matches}. */
    public Outcome outcome() {
        return outcome;
    }

    public boolean accepted() {
        return accepted;
    }

    public @Nullable Value result() {
        return result;
    }

    public long timeBefore() {
        return timeBefore;
    }

    public long timeAfter() {
        return timeAfter;
    }

    /** The first slot in which this step can have changed anything. */
    public long firstSlot() {
        return timeAfter > timeBefore ? timeBefore + 1 : timeAfter;
    }

    /** Whether it is a tick of several slots, of which only the two ends are known. */
    public boolean spansSeveralSlots() {
        return timeAfter - timeBefore > 1;
    }

    /** All that it changed, of the keys that the SUT reports. Do not modify the list. */
    public List<Transition> transitions() {
        return changed;
    }

    public List<Transition> transitions(KeyPattern keys) {
        branch.requireReported(keys);
        List<Transition> matching = List.of();
        for (int i = 0; i < changed.size(); i++) {
            if (keys.matches(changed.get(i).key())) {
                matching = matching.isEmpty() ? new ArrayList<>(changed.size() - i) : matching;
                matching.add(changed.get(i));
            }
        }
        return matching;
    }

    public boolean changed(Key key) {
        Transition latest = latestTransition(key);
        return latest != null && latest.step() == this;
    }

    /** The transition that gave a key the value that it has after this step; null if it was always absent. */
    public @Nullable Transition latestTransition(Key key) {
        return branch.transitionAt(key, position);
    }

    public @Nullable Value before(Key key) {
        return branch.valueAt(key, position - 1);
    }

    public @Nullable Value after(Key key) {
        return branch.valueAt(key, position);
    }

    public @Nullable Value before(String key) {
        return before(Key.of(key));
    }

    public @Nullable Value after(String key) {
        return after(Key.of(key));
    }

    /** The matching keys that are present. It takes time for each, so prefer transitions or a fold at every step. */
    public Map<Key, Value> before(KeyPattern keys) {
        return branch.valuesAt(keys, position - 1);
    }

    public Map<Key, Value> after(KeyPattern keys) {
        return branch.valuesAt(keys, position);
    }

    public <M> M before(Fold<M> fold) {
        return branch.trackOf(fold).at(Math.max(0, position - 1));
    }

    public <M> M after(Fold<M> fold) {
        return branch.trackOf(fold).at(position);
    }

    /** The key's fragment that goes on after this step. */
    public Fragment<Value> fragment(Key key) {
        Transition latest = latestTransition(key);
        return new Fragment<>(
                latest == null ? null : latest.to(), latest == null ? branch.genesis() : latest.step(), this, false);
    }

    @Override
    public String toString() {
        return "step " + number + ": " + operation + " " + outcome + " " + changed;
    }
}
