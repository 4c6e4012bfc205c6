package dev.chainstep.engine.internal.explore;

import org.jspecify.annotations.Nullable;

/**
 * What is explored. It makes its configs and operations from {@link Choices}, and so alone decides which exist: the
 * explorer only steers the numbers. The same state, action and choices must always give the same step.
 *
 * @param <S> a state that stays valid, since the explorer comes back to old ones. It may hold the operation that led to it
 */
public interface World<S> {
    /** The actions are numbered from 0. */
    int actions();

    /** How often an action is tried, beside the others. */
    default int weight(int action) {
        return 1;
    }

    /** Whether no walk may leave it out. */
    default boolean isEssential(int action) {
        return false;
    }

    /** Whether most walks favour a few actions and leave others out, which is swarm testing. */
    default boolean swarms() {
        return true;
    }

    /** The explorer asks this before it makes up a step, but not when it moves an old one to another state. */
    default boolean isEnabled(S state, int action) {
        return true;
    }

    /** The action that lets time pass, by its choice of the kind {@link Domain.Kind#TIME}; -1 for none. */
    default int clock() {
        return -1;
    }

    /** Draws a config, and gives its first state; null if it is refused. It signals the values that are there. */
    @Nullable
    S start(Choices choices, Signals signals);

    /**
     * Draws an operation of this action, and tries it. It signals branches and comparisons.
     *
     * @return null if there is no such step: the action is disabled, or what was drawn is malformed
     */
    @Nullable
    Step<S> attempt(S state, int action, Choices choices, Signals signals);

    /** Signals further features and values of the step that was just tried. Only steps that are kept pay for this. */
    default void describe(S before, S after, Signals signals) {}

    /**
     * @param kind a hash of the operation's name and its outcome
     * @param moved whether it was accepted, and changed or returned something
     */
    record Step<S>(S next, long kind, boolean moved) {}
}
