package dev.chainstep.engine.internal.search;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;

/** A SUT that does as its model does, until a step meets a goal. */
final class Mirror<C extends Record, S> implements Sut<C> {
    record None() {}

    private final Model<C, S> model;
    private final BiPredicate<S, Operation> goal;
    private final BinaryOperator<S> rollback;
    private final Deque<S> earlier = new ArrayDeque<>();
    private S state;

    private Mirror(Model<C, S> model, BiPredicate<S, Operation> goal, BinaryOperator<S> rollback) {
        this.rollback = rollback;
        this.model = model;
        this.goal = goal;
    }

    /** The goal is asked about the state before each operation. */
    static <C extends Record, S> SutFactory<C> failingAt(Model<C, S> model, BiPredicate<S, Operation> goal) {
        return SutFactory.ofIsolated(() -> new Mirror<>(model, goal, null));
    }

    /** The function makes its state after a rollback, from the right one and the one that it had. */
    static <C extends Record, S> SutFactory<C> rollingBack(Model<C, S> model, BinaryOperator<S> rollback) {
        return SutFactory.ofIsolated(() -> new Mirror<>(model, (state, operation) -> false, rollback));
    }

    @Override
    public Support support() {
        return rollback == null ? Support.DEFAULT : Support.DEFAULT.withRollback();
    }

    @Override
    public void start(C config) {
        state = model.initial(config);
        earlier.clear();
    }

    @Override
    public Reply perform(Operation operation) {
        if (goal.test(state, operation)) {
            throw new IllegalStateException("the goal is met");
        } else if (operation instanceof ChainOperation.Rollback undo) {
            S right = state;
            for (int i = 0; i < undo.steps() && !earlier.isEmpty(); i++) {
                right = earlier.pop();
            }
            state = rollback.apply(right, state);
            return Reply.ok();
        }
        earlier.push(state);
        Answer.Exactly<S> answer = (Answer.Exactly<S>) model.apply(state, operation);
        state = answer.nextOr(state);
        return new Reply(answer.outcome(), null, null, answer.result());
    }

    @Override
    public Observation observe() {
        return model.view().observe(state);
    }
}
