package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Explorer;
import dev.chainstep.engine.internal.explore.Input;
import dev.chainstep.engine.internal.explore.Node;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.engine.internal.world.Repertoire;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.properties.Draw;
import dev.chainstep.simulator.Weather;
import java.util.ArrayList;
import java.util.List;

/**
 * An explored trace on its way to the SUT. It holds choices and not operations: the Actions draw again in the state that
 * the run is really in, which differs from the explored one where the SUT has a say.
 */
record Itinerary(Input start, List<Leg> legs) {
    /** Steps, and what the chain does after them. */
    record Leg(List<Input> steps, Trouble then) {}

    enum Trouble {
        NONE,
        RESTART,
        UNDO
    }

    /** The last steps of a trace are those that it was chosen for. */
    private static final int LATE = 25;

    /** A restart is one step, and keeps no trace from where it was going. */
    private static final int RESTARTS_FOR_A_FORK = 4;

    /**
     * Most traces meet trouble of one kind: restarts, detours that a fork takes back, or a fork that takes one of
     * their own steps back for good. Only the last keeps them from where they were going.
     *
     * @param undo the action by which the explorer itself has taken a step back
     */
    static <W> Itinerary of(Node<W> end, Explorer<W> explorer, int undo, Weather weather, Draw draw) {
        List<Node<W>> path = end.path();
        int kind = draw.below(5);
        boolean forks = weather.forks() != Weather.Forks.NONE;
        List<Leg> legs = new ArrayList<>();
        for (int i = 1; i < path.size(); i++) {
            if (path.get(i).input().action() == undo) {
                legs.add(new Leg(legs.remove(legs.size() - 1).steps(), Trouble.UNDO));
                continue;
            }
            int odds = path.size() - i < LATE ? 8 : 2 * LATE;
            Trouble trouble = kind == 0 && weather.restarts() && draw.oneIn(odds / RESTARTS_FOR_A_FORK)
                    ? Trouble.RESTART
                    : kind == 1 && forks && draw.oneIn(odds) ? Trouble.UNDO : Trouble.NONE;
            legs.add(new Leg(List.of(path.get(i).input()), trouble));
            boolean isUndone = i + 1 < path.size() && path.get(i + 1).input().action() == undo;
            if (kind == 2 && forks && !isUndone && draw.oneIn(odds)) {
                List<Node<W>> detour = explorer.detour(path.get(i), 1 + draw.below(3));
                legs.add(new Leg(
                        detour.stream()
                                .map(Node::input)
                                .filter(step -> step.action() != undo)
                                .toList(),
                        Trouble.UNDO));
            }
        }
        return new Itinerary(path.get(0).input(), legs);
    }

    int length() {
        return legs.stream().mapToInt(leg -> leg.steps().size()).sum();
    }

    <C extends Record, S> Repertoire.Cursor follow(
            Repertoire<C, S> repertoire, Repertoire.Cursor from, LockstepRun<C, S> run, Choices fallback) {
        Repertoire.Cursor at = from;
        for (Leg leg : legs) {
            int before = run.timeline().length();
            for (Input step : leg.steps()) {
                at = repertoire.play(step.action(), step.replay(fallback), run, at);
            }
            int taken = run.timeline().length() - before;
            if (leg.then() == Trouble.RESTART) {
                run.perform(new ChainOperation.Restart());
            } else if (leg.then() == Trouble.UNDO && taken > 0 && run.timeline().isWithinWindow(taken)) {
                run.perform(new ChainOperation.Rollback(taken));
            }
        }
        return at;
    }
}
