package dev.chainstep.properties.invariant;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a SUT has done in one trace: the steps of the current branch, and the observation after each. */
public final class Branch {
    private static final int EXPECTED_STEPS = 224;

    private final Record config;
    private final Support support;
    private final boolean partial;
    private final List<Step> steps = new ArrayList<>(EXPECTED_STEPS);
    private final List<Step> history = new ArrayList<>(EXPECTED_STEPS);
    private final Map<Key, KeyHistory> byKey = new HashMap<>(EXPECTED_STEPS);
    private final List<KeyHistory> keys = new ArrayList<>();
    private final Map<KeyPattern, List<KeyHistory>> byPattern = new LinkedHashMap<>();

    private final IdentityHashMap<Memo<?>, Object> memos = new IdentityHashMap<>(2);
    /** The patterns that were read, and those of absent keys that were: a mistyped one is among them. */
    final Set<KeyPattern> asked = Sets.newIdentityHashSet();

    private FoldTrack<?>[] folds = {};
    private Step tip;
    private int indexedKeys;
    private int visit;

    Branch(Record config, Support support, long startTime, Observation state) {
        this.config = config;
        this.support = support;
        partial = support.observes() != null;
        Reply reply = Reply.ok().withChanges(state);
        tip = new Step(this, 0, 0, new Step.Genesis(), reply, startTime, startTime);
        push(tip, reply);
    }

    public Record config() {
        return config;
    }

    public Support support() {
        return support;
    }

    /** Stands for the state before the first step; its transitions are the whole observation then. */
    public Step genesis() {
        return steps.get(0);
    }

    /** The latest step of the branch, or the genesis. */
    public Step tip() {
        return tip;
    }

    public Step at(int position) {
        return steps.get(position);
    }

    /** The steps of the current branch: no chain actions, and none that were undone. */
    public List<Step> steps() {
        return Collections.unmodifiableList(steps.subList(1, steps.size()));
    }

    /** The steps of the current branch after one position, up to and including another; -1 takes in the genesis. */
    public List<Step> between(int after, int last) {
        return Collections.unmodifiableList(steps.subList(Math.min(after, last) + 1, last + 1));
    }

    /** Every step of the trace, chain actions and undone steps included. */
    public List<Step> history() {
        return Collections.unmodifiableList(history);
    }

    /** The whole observation now. */
    public Map<Key, Value> observation() {
        Map<Key, Value> present = new LinkedHashMap<>();
        keys.forEach(key -> present.compute(key.key, (same, none) -> key.value()));
        return present;
    }

    @SuppressWarnings("unchecked")
    public <T> T memo(Memo<T> memo) {
        return (T) memos.computeIfAbsent(memo, same -> memo.start().get());
    }

    @Nullable
    Transition transitionAt(Key key, int position) {
        KeyHistory found = byKey.get(key);
        if (found == null) {
            requireReported(key);
            asked.add(key.pattern());
        }
        return found == null ? null : found.at(position);
    }

    @Nullable
    Value valueAt(Key key, int position) {
        Transition found = transitionAt(key, position);
        return found == null ? null : found.to();
    }

    Map<Key, Value> valuesAt(KeyPattern pattern, int position) {
        requireReported(pattern);
        for (; indexedKeys < keys.size(); indexedKeys++) {
            KeyHistory key = keys.get(indexedKeys);
            byPattern
                    .computeIfAbsent(key.key.pattern(), kind -> new ArrayList<>())
                    .add(key);
        }
        Map<Key, Value> present = new LinkedHashMap<>();
        byPattern.forEach((kind, family) -> {
            if (pattern.mayMatch(kind)) {
                for (KeyHistory key : family) {
                    Transition found = key.at(position);
                    if (found != null && found.to() != null && pattern.matches(key.key)) {
                        present.put(key.key, found.to());
                    }
                }
            }
        });
        return present;
    }

    @SuppressWarnings("unchecked")
    <M> FoldTrack<M> trackOf(Fold<M> fold) {
        // A system has few folds.
        for (FoldTrack<?> track : folds) {
            if (track.fold == fold) {
                return (FoldTrack<M>) track;
            }
        }
        return newTrack(fold);
    }

    private <M> FoldTrack<M> newTrack(Fold<M> fold) {
        FoldTrack<M> track = new FoldTrack<>(fold, steps, EXPECTED_STEPS);
        folds = ObjectArrays.concat(folds, track);
        return track;
    }

    void requireReported(KeyPattern pattern) {
        asked.add(pattern);
        if (partial && !support.reportsAll(pattern)) {
            throw new Unreported(pattern);
        }
    }

    private void requireReported(Key key) {
        if (!reports(key)) {
            throw new Unreported(key);
        }
    }

    boolean reports(Key key) {
        return !partial || support.reports(key);
    }

    Step append(Operation operation, Reply reply, long timeAfter) {
        Step step = new Step(this, history.size() + 1, steps.size(), operation, reply, tip().timeAfter(), timeAfter);
        history.add(step);
        push(step, reply);
        return step;
    }

    /** Undoes the steps after this one. What the SUT shows stays, though it is other than before where C1 is not demanded. */
    void truncate(Step base) {
        Map<KeyHistory, @Nullable Value> shown = new LinkedHashMap<>();
        between(base.position(), tip.position())
                .forEach(step -> step.changed.forEach(change -> shown.put(change.history, change.history.value())));
        while (tip() != base) {
            for (Transition undone : steps.remove(steps.size() - 1).changed) {
                undone.history.latest = undone.previous();
            }
            tip = steps.get(steps.size() - 1);
        }
        shown.forEach((key, value) -> set(base, key, value));
        for (FoldTrack<?> track : folds) {
            track.forgetUndoneSteps();
        }
    }

    /** Whether the tip made exactly these changes. False may also mean that they name a key twice. */
    boolean tipChangedExactly(Observation expected) {
        int confirmed = confirm(expected, key -> key.latest != null && key.latest.step() == tip());
        return confirmed == tip().changed.size();
    }

    /** Whether this is the whole observation now. False may also mean that it names a key twice. */
    boolean shows(Observation whole) {
        int present = 0;
        for (KeyHistory key : keys) {
            present += key.value() == null ? 0 : 1;
        }
        return confirm(whole, key -> key.value() != null) == present;
    }

    /** How many different keys among the entries count; -1 if some entry does not hold now. */
    private int confirm(Observation entries, Predicate<KeyHistory> counts) {
        visit++;
        int confirmed = 0;
        for (int i = 0; i < entries.size(); i++) {
            KeyHistory key = byKey.get(entries.keyAt(i));
            Value expected = entries.valueAt(i);
            Value actual = key == null ? null : key.value();
            if (!(expected == null ? actual == null : expected.admits(actual)) && reports(entries.keyAt(i))) {
                return -1;
            } else if (key != null && key.visit != visit && counts.test(key)) {
                key.visit = visit;
                confirmed++;
            }
        }
        return confirmed;
    }

    /** Makes the tip end in this observation. */
    void showWhole(Observation whole) {
        apply(tip(), whole);
        for (KeyHistory key : keys) {
            if (key.visit != visit) {
                set(tip(), key, null);
            }
        }
    }

    private void push(Step step, Reply reply) {
        steps.add(step);
        tip = step;
        Observation whole = reply.state();
        if (whole != null) {
            showWhole(whole);
        } else {
            apply(step, requireNonNull(reply.changes()));
        }
    }

    private void apply(Step step, Observation entries) {
        visit++;
        for (int i = 0; i < entries.size(); i++) {
            KeyHistory key = byKey.get(entries.keyAt(i));
            if (key == null) {
                if (entries.valueAt(i) == null || !reports(entries.keyAt(i))) {
                    continue;
                }
                key = new KeyHistory(entries.keyAt(i));
                byKey.put(key.key, key);
                keys.add(key);
            }
            key.visit = visit;
            set(step, key, entries.valueAt(i));
        }
    }

    private static void set(Step step, KeyHistory key, @Nullable Value value) {
        Value old = key.value();
        if (old == null ? value == null : value != null && old.admits(value) && value.admits(old)) {
            return;
        }
        Transition earlier = key.latest;
        if (earlier != null && earlier.step() == step) {
            step.changed.remove(earlier);
            key.latest = earlier.previous();
            set(step, key, value);
        } else {
            key.latest = new Transition(key, step, value);
            step.changed.add(key.latest);
        }
    }

    /** The engine's hold on a {@link Branch}, which requirements can only read. */
    public static final class Writer {
        private final Branch branch;

        public Writer(Record config, Support support, long startTime, Observation state) {
            branch = new Branch(config, support, startTime, state);
        }

        public Branch branch() {
            return branch;
        }

        /** Adds a step, whose reply has changes or a state. A chain action stays the tip only until {@link #settle}. */
        @CanIgnoreReturnValue
        public Step append(Operation operation, Reply reply) {
            long timeAfter = ChainOperation.is(operation)
                    ? baseOf((ChainOperation) operation, branch.tip()).timeAfter()
                    : ClockOperation.timeAfter(branch.tip().timeAfter(), operation, reply.outcome());
            return branch.append(operation, reply, timeAfter);
        }

        /** The step whose observation a chain action must bring back, when it comes after {@code tip}. */
        public Step baseOf(ChainOperation operation, Step tip) {
            long undone = operation instanceof ChainOperation.Rollback rollback ? rollback.steps() : 0;
            return branch.at((int) Math.max(0, tip.position() - undone));
        }

        /** If the tip is a chain action, takes it and the steps that it undoes off the branch. */
        public void settle() {
            ChainOperation chain = branch.tip().chainAction();
            if (chain != null) {
                branch.truncate(baseOf(chain, branch.tip().previous()));
            }
        }

        /** The patterns of the keys that were looked for, whether or not there were any. */
        public Set<KeyPattern> patternsAsked() {
            return branch.asked;
        }

        /** A quick test that the tip changed just this. Where it says no, compare the whole. */
        public boolean tipChangedExactly(Observation changes) {
            return branch.tipChangedExactly(changes);
        }

        /** A quick test that this is the observation now. Where it says no, compare key by key. */
        public boolean shows(Observation whole) {
            return branch.shows(whole);
        }

        /** Corrects the tip, when the SUT's whole observation belies the changes that it reported. */
        public void correctTip(Observation whole) {
            branch.showWhole(whole);
        }
    }

    /** Mutable memory for one trace that, unlike a {@link Fold}, survives rollbacks. See {@link Branch#memo}. */
    public record Memo<T>(Supplier<T> start) {}

    /**
     * A rollback, seen just before the losing steps leave the branch.
     *
     * @param base the step from which the winning branch goes on
     * @param lostTip the last step of the losing branch
     * @param mustBeHarmless whether it is within the stability window, or the run asked for deeper forks to be judged too
     */
    public record Fork(Step base, Step lostTip, boolean mustBeHarmless) {
        public List<Step> lostSteps() {
            return List.copyOf(base.branch().steps().subList(base.position(), lostTip.position()));
        }
    }
}
