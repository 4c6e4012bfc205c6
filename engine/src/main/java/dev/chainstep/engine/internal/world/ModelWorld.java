package dev.chainstep.engine.internal.world;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.probe.ProbedModel;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Step;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A suite's model, played by its Actions, with no SUT. */
public final class ModelWorld<C extends Record, S> implements Stage<C, ModelWorld.Position<C, S>> {
    private static final int MOST_KEYS = 64;
    private static final int UNDO_SHARE = 25;
    private static final int FIRST_SWARM = 1_000_000;

    /**
     * The model's state, and how the last step came to it.
     *
     * @param before the state that a rollback of that step brings back; the same if there is to be none
     */
    public record Position<C, S>(
            C config,
            S state,
            long time,
            int steps,
            Repertoire.Cursor cursor,
            List<Operation> operations,
            @Nullable Value result,
            long kind,
            S before,
            @Nullable Ghost<S> ghost) {}

    private final Repertoire<C, S> repertoire;
    private final Model<C, S> model;
    private final ProbedModel<S> probed;
    private final Changes changes = new Changes();
    private final StateDiff states = new StateDiff(changes);
    private final Signals unheard = new Signals();
    /** The action after those of the repertoire, which rolls the last step back. */
    private final int undo;

    private final int undoWeight;
    private int clock = -1;
    private long attempts;

    public ModelWorld(Repertoire<C, S> repertoire, boolean forks) {
        undo = repertoire.actions();
        undoWeight = forks
                ? Math.max(1, IntStream.range(0, undo).map(repertoire::weight).sum() / UNDO_SHARE)
                : 0;
        this.repertoire = repertoire;
        model = repertoire.suite().model();
        probed = new ProbedModel<>(model);
    }

    @Override
    public int actions() {
        return undo + 1;
    }

    @Override
    public int weight(int action) {
        return action == undo ? undoWeight : repertoire.weight(action);
    }

    /** Derived Actions find the first bugs sooner with even weights, since each needs the others to get anywhere. */
    @Override
    public boolean swarms() {
        return repertoire.suite().generation().swarm() && (!repertoire.hasDerived() || attempts > FIRST_SWARM);
    }

    @Override
    public boolean isEssential(int action) {
        return repertoire.isEssential(action);
    }

    @Override
    public int clock() {
        return clock;
    }

    @Override
    public boolean isEnabled(Position<C, S> at, int action) {
        try {
            return action == undo
                    ? isHidden(at)
                    : repertoire.isDerived(action)
                            || repertoire.isEnabled(action, rehearsal(at, Domain::least, unheard), at.cursor());
        } catch (RuntimeException | AssertionError e) {
            return false;
        }
    }

    /** Whether the last step changed the state, and no key shows it. */
    private boolean isHidden(Position<C, S> at) {
        return at.before() != at.state()
                && model.view().changes(at.before(), at.state()).size() == 0;
    }

    @Override
    public @Nullable Position<C, S> start(Choices choices, Signals signals) {
        Repertoire.Start<C> start = repertoire.start(choices, 0);
        if (start == null) {
            return null;
        }
        C config = start.config();
        try {
            Rehearsal<S> opening = new Rehearsal<>(
                    repertoire, probed, choices, signals, model.initial(config), model.startTime(config), 0);
            Position<C, S> first = after(opening, config, 0, repertoire.open(start, opening), null, null);
            changes.begin(signals, false);
            states.walk(null, config);
            states.walk(null, first.state());
            return first;
        } catch (RuntimeException | AssertionError e) {
            return null;
        }
    }

    /** An Action that throws may have been misled by a guess at what the SUT would say, so only plain walks report it. */
    @Override
    public @Nullable Step<Position<C, S>> attempt(Position<C, S> at, int action, Choices choices, Signals signals) {
        if (action == undo) {
            return isEnabled(at, undo) ? undo(at, signals) : null;
        }
        Rehearsal<S> rehearsal = rehearsal(at, choices, signals);
        Repertoire.Cursor cursor;
        attempts++;
        try {
            cursor = repertoire.play(action, choices, rehearsal, at.cursor());
        } catch (RuntimeException | AssertionError e) {
            return null;
        }
        signals.cost(cursor.draw().cost());
        if (rehearsal.last == null) {
            return null;
        } else if (rehearsal.time() > at.time() && (clock < 0 || repertoire.isDerived(action)) && weight(action) > 0) {
            clock = clock >= 0 && repertoire.isDerived(clock) ? clock : action;
        }
        Ghost<S> ghost = at.ghost() == null || at.ghost().shows()
                ? null
                : at.ghost().after(model, rehearsal.performed, rehearsal.last, rehearsal.state());
        if (ghost != null && ghost.shows()) {
            signals.feature(Signals.Rank.EVENT, ghost.cause());
        }
        return new Step<>(
                after(
                        rehearsal,
                        at.config(),
                        at.steps(),
                        cursor,
                        rehearsal.time() > at.time() ? null : at.state(),
                        ghost),
                rehearsal.kind,
                rehearsal.moved);
    }

    private Step<Position<C, S>> undo(Position<C, S> at, Signals signals) {
        signals.feature(Signals.Rank.EVENT, 0);
        List<Operation> rollback =
                List.of(new ChainOperation.Rollback(at.operations().size()));
        Ghost<S> ghost = new Ghost<>(at.state(), at.kind(), false);
        return new Step<>(
                new Position<>(
                        at.config(),
                        at.before(),
                        at.time(),
                        at.steps() + 1,
                        at.cursor(),
                        rollback,
                        null,
                        0,
                        at.before(),
                        ghost),
                Signals.mix(at.kind(), undo),
                true);
    }

    @Override
    public void describe(Position<C, S> before, Position<C, S> after, Signals signals) {
        changes.begin(signals, after.time() > before.time());
        if (after.result() != null) {
            changes.result(after.result());
        }
        if (before.state() != after.state() && !(after.operations().get(0) instanceof ChainOperation)) {
            states.walk(before.state(), after.state());
            try {
                describeKeys(before.state(), after.state());
            } catch (RuntimeException e) {
                Rehearsal.noteThrown(e, signals);
            }
        }
        changes.end();
    }

    private void describeKeys(S before, S after) {
        Observation now = model.view().changes(before, after);
        Observation was = now.size() == 0 ? now : model.view().changes(after, before);
        for (int i = 0; i < Math.min(now.size(), MOST_KEYS); i++) {
            // The two list the same keys, and nearly always in the same order.
            boolean inOrder = i < was.size() && was.keyAt(i).equals(now.keyAt(i));
            changes.key(now.keyAt(i), inOrder ? was.valueAt(i) : null, now.valueAt(i));
        }
    }

    @Override
    public C configOf(Position<C, S> first) {
        return first.config();
    }

    @Override
    public List<Operation> operationsOf(Position<C, S> position) {
        return position.operations();
    }

    private Rehearsal<S> rehearsal(Position<C, S> at, Choices choices, Signals signals) {
        return new Rehearsal<>(repertoire, probed, choices, signals, at.state(), at.time(), at.steps());
    }

    private Position<C, S> after(
            Rehearsal<S> rehearsal,
            C config,
            int earlierSteps,
            Repertoire.Cursor cursor,
            @Nullable S before,
            @Nullable Ghost<S> ghost) {
        return new Position<>(
                config,
                rehearsal.state(),
                rehearsal.time(),
                earlierSteps + rehearsal.performed.size(),
                cursor,
                List.copyOf(rehearsal.performed),
                rehearsal.last == null ? null : rehearsal.last.result(),
                rehearsal.kind,
                before == null ? rehearsal.state() : before,
                ghost);
    }
}
