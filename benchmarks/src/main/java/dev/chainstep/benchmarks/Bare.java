package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Sut;
import io.vavr.control.Try;

/** A model and a node with no engine between them, for timing large inputs. Both must accept every operation. */
final class Bare<C extends Record, S> {
    private final Model<C, S> model;
    private final Sut<C> node;
    private S state;

    Bare(Model<C, S> model, Sut<C> node, C config) {
        this.model = model;
        this.node = node;
        state = model.initial(config);
        Try.run(() -> node.start(config)).get();
    }

    S state() {
        return state;
    }

    void perform(Operation operation) {
        state = next(operation);
        send(operation);
    }

    /** Asks the model alone, and leaves its state as it is. */
    S next(Operation operation) {
        Answer.Exactly<S> answer = (Answer.Exactly<S>) model.apply(state, operation);
        checkState(answer.outcome().isOk(), "the model rejected %s", operation);
        return answer.nextOr(state);
    }

    /** To the node alone. */
    void send(Operation operation) {
        checkState(Try.of(() -> node.perform(operation)).get().outcome().isOk(), "the node rejected %s", operation);
    }
}
