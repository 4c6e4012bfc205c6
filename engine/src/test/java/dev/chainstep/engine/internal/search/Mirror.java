package dev.chainstep.engine.internal.search;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import java.util.function.BiPredicate;

/** A SUT that does as its model does, until a step meets a goal. */
final class Mirror<C extends Record, S> implements Sut<C> {
    record None() {}

    private final Model<C, S> model;
    private final BiPredicate<S, Operation> goal;
    private S state;

    private Mirror(Model<C, S> model, BiPredicate<S, Operation> goal) {
        this.model = model;
        this.goal = goal;
    }

    /** The goal is asked about the state before each operation. */
    static <C extends Record, S> SutFactory<C> failingAt(Model<C, S> model, BiPredicate<S, Operation> goal) {
        return SutFactory.ofIsolated(() -> new Mirror<>(model, goal));
    }

    @Override
    public void start(C config) {
        state = model.initial(config);
    }

    @Override
    public Reply perform(Operation operation) {
        if (goal.test(state, operation)) {
            throw new IllegalStateException("the goal is met");
        }
        Answer.Exactly<S> answer = (Answer.Exactly<S>) model.apply(state, operation);
        state = answer.nextOr(state);
        return new Reply(answer.outcome(), null, null, answer.result());
    }

    @Override
    public Observation observe() {
        return model.view().observe(state);
    }
}
