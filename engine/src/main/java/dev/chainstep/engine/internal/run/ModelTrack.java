package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.simulator.internal.chain.Timeline;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayList;
import java.util.List;

/** The model's side of a trace: its state after each step of the current branch. */
final class ModelTrack<C extends Record, S> {
    private final Model<C, S> model;
    private final List<S> states = new ArrayList<>();
    private S state;
    final Timeline timeline;

    ModelTrack(Model<C, S> model, C config) {
        this.model = model;
        state = model.initial(config);
        states.add(state);
        timeline = new Timeline(model.startTime(config), model.stabilityWindow(config));
    }

    S state() {
        return state;
    }

    Answer<S> answer(Operation operation) {
        if (operation instanceof ChainOperation) {
            return Answer.ok(state());
        }
        try {
            return requireNonNull(model.apply(state(), operation), "it returned null");
        } catch (RuntimeException | AssertionError e) {
            throw new NoVerdictException("the model failed on " + operation + ": " + SutDriver.describe(e), e);
        }
    }

    boolean isWithinWindow(Operation operation) {
        return !(operation instanceof ChainOperation.Rollback rollback) || timeline.isWithinWindow(rollback.steps());
    }

    void follow(Operation operation, Answer.Exactly<S> answer) {
        if (operation instanceof ChainOperation.Rollback rollback) {
            timeline.rollBack(rollback.steps());
            states.subList(timeline.length() + 1, states.size()).clear();
            state = states.get(timeline.length());
        } else if (!(operation instanceof ChainOperation)) {
            state = answer.nextOr(state);
            states.add(state);
            timeline.append(operation, answer.outcome());
        }
    }
}
