package dev.chainstep.engine.internal.world;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.World;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.properties.invariant.Transition;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The SUT itself, for a suite with no model. It is in one state at a time, and can only go forward, so the explorer's
 * states hold nothing; features come from the keys that each step changes.
 */
public final class SutWorld<C extends Record, S> implements World<Boolean> {
    private final Repertoire<C, S> repertoire;
    private final Changes changes = new Changes();
    private Repertoire.@Nullable Start<C> start;
    private Repertoire.@Nullable Cursor cursor;
    private @Nullable LockstepRun<C, S> run;
    private long starts;

    public SutWorld(Repertoire<C, S> repertoire) {
        this.repertoire = repertoire;
    }

    /** The one that was drawn last. */
    public C config() {
        return requireNonNull(start).config();
    }

    /** Goes on in a run that has begun with that config. */
    public void enter(LockstepRun<C, S> begun) {
        run = begun;
        cursor = repertoire.open(requireNonNull(start), begun);
    }

    /** For the steps that follow the explorer's. */
    public Repertoire.Cursor cursor() {
        return requireNonNull(cursor);
    }

    @Override
    public int actions() {
        return repertoire.actions();
    }

    @Override
    public int weight(int action) {
        return repertoire.weight(action);
    }

    @Override
    public boolean swarms() {
        return repertoire.suite().generation().swarm();
    }

    @Override
    public @Nullable Boolean start(Choices choices, Signals signals) {
        start = repertoire.start(choices, ++starts);
        return start == null ? null : true;
    }

    @Override
    public @Nullable Step<Boolean> attempt(Boolean state, int action, Choices choices, Signals signals) {
        LockstepRun<C, S> sut = requireNonNull(run);
        int sent = sut.length();
        cursor = repertoire.play(action, choices, sut, cursor());
        if (sut.length() == sent) {
            return null;
        }
        var step = sut.observed();
        return new Step<>(
                true,
                Rehearsal.kindOf(step.operation(), step.outcome()),
                step.accepted() || !step.transitions().isEmpty());
    }

    @Override
    public void describe(Boolean before, Boolean after, Signals signals) {
        var step = requireNonNull(run).observed();
        changes.begin(signals, step.timeAfter() > step.timeBefore());
        if (step.number() == 0) {
            new StateDiff(changes).walk(null, config());
        }
        Optional.ofNullable(step.result()).ifPresent(changes::result);
        for (Transition transition : step.transitions()) {
            changes.key(transition.key(), transition.from(), transition.to());
        }
        changes.end();
    }
}
