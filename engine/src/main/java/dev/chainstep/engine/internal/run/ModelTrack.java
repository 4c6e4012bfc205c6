package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.properties.invariant.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The one walker of a model: the states that it can be in now, and how it came to them, for rollbacks. */
public final class ModelTrack<S> {
    /** A state, and those from which it can have come. */
    static final class Node<S> {
        final S state;
        private final List<Node<S>> earlier;

        private Node(S state, List<Node<S>> earlier) {
            this.state = state;
            this.earlier = earlier;
        }
    }

    /** One way to go on. */
    record Edge<S>(Node<S> from, Answer.Exactly<S> answer) {
        S next() {
            return answer.nextOr(from.state);
        }
    }

    private final Model<?, S> model;
    private List<Node<S>> now;

    public <C extends Record> ModelTrack(Model<C, S> model, C config) {
        this.model = model;
        now = List.of(new Node<>(model.initial(config), List.of()));
    }

    /** The first of the states. There are several only while the SUT has not shown which of some answers it took. */
    public S state() {
        return now.get(0).state;
    }

    public Answer<S> answer(Operation operation) {
        return answer(state(), operation);
    }

    /** Goes on with the one {@link #answer}. */
    public void follow(Operation operation, Answer.Exactly<S> answer) {
        if (operation instanceof ChainOperation.Rollback rollback) {
            for (long left = rollback.steps(); left > 0 && !now.get(0).earlier.isEmpty(); left--) {
                now = now.size() == 1
                        ? now.get(0).earlier
                        : now.stream()
                                .flatMap(node -> node.earlier.stream())
                                .distinct()
                                .toList();
            }
        } else if (!(operation instanceof ChainOperation.Restart)) {
            now = List.of(new Node<>(answer.nextOr(state()), now));
        }
    }

    /** Goes on with the first answer that has the outcome of a step; false if the model allows none. */
    @CanIgnoreReturnValue
    public boolean follow(Step step) {
        Optional<Answer.Exactly<S>> taken = alternatives(answer(step.operation()), step).stream()
                .filter(each -> step.outcome().matches(each.outcome()))
                .findFirst();
        taken.ifPresent(answer -> follow(step.operation(), answer));
        return taken.isPresent();
    }

    void followAll(List<Edge<S>> edges) {
        if (edges.size() == 1) {
            // Hashing a state takes time for all of it.
            now = List.of(new Node<>(edges.get(0).next(), List.of(edges.get(0).from)));
            return;
        }
        Map<S, Node<S>> next = new LinkedHashMap<>();
        edges.forEach(edge -> next.computeIfAbsent(edge.next(), state -> new Node<>(state, new ArrayList<>(1)))
                .earlier
                .add(edge.from));
        now = List.copyOf(next.values());
    }

    List<Node<S>> nodes() {
        return now;
    }

    Answer<S> answer(S state, Operation operation) {
        try {
            return ChainOperation.is(operation)
                    ? Answer.ok(state)
                    : requireNonNull(model.apply(state, operation), "it returned null");
        } catch (RuntimeException | AssertionError e) {
            throw Thrown.byModel(operation, e);
        }
    }

    /** The exact answers that an answer comes to, now that the SUT has given its result. */
    static <S> List<Answer.Exactly<S>> alternatives(Answer<S> allowed, Step step) {
        if (allowed instanceof Answer.Exactly<S> exactly) {
            return List.of(exactly);
        } else if (allowed instanceof Answer.Awaiting<S> awaiting) {
            return List.of(withResult(awaiting, step));
        } else if (allowed instanceof Answer.AnyOf<S> any) {
            return any.allowed().stream()
                    .flatMap(each -> alternatives(each, step).stream())
                    .toList();
        }
        return List.of();
    }

    /** A result that is missing, or of the wrong kind, becomes an expectation that the step cannot meet. */
    private static <S> Answer.Exactly<S> withResult(Answer.Awaiting<S> awaiting, Step step) {
        Value result = step.result();
        try {
            return result == null || !step.accepted()
                    ? new Answer.Exactly<>(Outcome.OK, null, Value.of("some result"))
                    : Answer.ok(awaiting.next().apply(result));
        } catch (WrongValueException e) {
            return new Answer.Exactly<>(Outcome.OK, null, Value.of("(" + e.getMessage() + ")"));
        }
    }
}
