package dev.chainstep.benchmarks.baseline;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.simulator.internal.chain.Timeline;
import dev.chainstep.sut.Sut;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The state of a textbook chain: a model and a node, whose whole observations are compared after every step. */
public final class Pair<C extends Record, S> {
    private final Model<C, S> model;
    private final Sut<C> node;
    private final View<S> view;
    private final List<S> states = new ArrayList<>();
    private Timeline timeline = new Timeline(0, OptionalLong.empty());
    private int steps;

    Pair(Model<C, S> model, Sut<C> node) {
        this.model = model;
        this.node = node;
        view = model.view();
    }

    /** The operations that the node was sent. */
    public int steps() {
        return steps;
    }

    boolean isStarted() {
        return !states.isEmpty();
    }

    S state() {
        return states.get(states.size() - 1);
    }

    void start(C config) throws Exception {
        node.start(config);
        states.clear();
        states.add(model.initial(config));
        timeline = new Timeline(model.startTime(config), model.stabilityWindow(config));
    }

    void perform(Operation operation) throws Exception {
        Outcome expected = Outcome.OK;
        if (operation instanceof ChainOperation.Rollback rollback) {
            if (!node.support().rollback() || !timeline.isWithinWindow(rollback.steps())) {
                return;
            }
            timeline.follow(rollback, Outcome.OK);
            states.subList(timeline.length() + 1, states.size()).clear();
        } else if (!(operation instanceof ChainOperation)) {
            if (!(model.apply(state(), operation) instanceof Answer.Exactly<S> answer)) {
                return;
            }
            expected = answer.outcome();
            states.add(answer.nextOr(state()));
            timeline.follow(operation, expected);
        }
        steps++;
        if (!node.perform(operation).outcome().matches(expected)) {
            throw new AssertionError("the outcome of " + operation + " should be " + expected);
        } else if (!node.observe().toMap().equals(view.observe(state()).toMap())) {
            throw new AssertionError("model and node differ after " + operation);
        }
    }
}
