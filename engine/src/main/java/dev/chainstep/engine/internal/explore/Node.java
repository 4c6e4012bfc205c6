package dev.chainstep.engine.internal.explore;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step that was tried, and so the trace that ends with it. Traces share their beginnings. */
public final class Node<S> {
    final @Nullable Node<S> parent;
    final Node<S> root;
    final int depth;

    /** How many steps its trace costs the SUT. */
    final int length;

    final long kind;
    final boolean moved;
    private final Input input;
    private final S state;

    /** The values that it showed, once it is kept. */
    List<Signals.Sample> values = List.of();

    /** Those of its features that were worth sending when it was kept; none once it has been sent. */
    List<Feature<S>> wanted = List.of();

    /** A hash of all its events, once it is kept. */
    long effect;

    /** The event of its trace that had been seen least often when it was kept. */
    @Nullable
    Feature<S> milestone;

    /** Its memory, in ordinary nodes. */
    int bulk = 1;

    /** How many features and held children keep it in the archive. */
    int holders;

    /** Whether the solver has had it. */
    boolean solved;

    Node(@Nullable Node<S> parent, Input input, World.Step<S> step, int furtherSteps) {
        this.parent = parent;
        this.input = input;
        root = parent == null ? this : parent.root;
        depth = parent == null ? 0 : parent.depth + 1;
        length = (parent == null ? 0 : parent.length + 1) + furtherSteps;
        state = step.next();
        kind = step.kind();
        moved = step.moved();
    }

    public Input input() {
        return input;
    }

    /** The state after the step. */
    public S state() {
        return state;
    }

    /** The config's node, and then each step up to this one. */
    public List<Node<S>> path() {
        @SuppressWarnings("unchecked")
        Node<S>[] path = (Node<S>[]) new Node<?>[depth + 1];
        for (Node<S> node = this; node != null; node = node.parent) {
            path[node.depth] = node;
        }
        return Arrays.asList(path);
    }
}
