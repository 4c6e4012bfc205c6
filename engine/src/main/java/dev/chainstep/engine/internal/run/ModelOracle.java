package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.sut.NoVerdictException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the model, and compares the SUT with it. While the model has one state and one answer it runs ahead of the
 * SUT. Otherwise it waits for the reply, and keeps every state that fits.
 */
final class ModelOracle<S> implements Oracle {
    private static final int MOST_STATES = 4096;

    /** What the model says to an operation in each of its states. */
    record Prospect<S>(List<ModelTrack.Node<S>> states, List<Answer<S>> answers) {
        /** Null if the SUT has a say. */
        Answer.@Nullable Exactly<S> certain(Operation operation) {
            return (answers.size() == 1 || ChainOperation.is(operation))
                            && answers.get(0) instanceof Answer.Exactly<S> exactly
                    ? exactly
                    : null;
        }

        Answer.@Nullable Malformed<S> refusal() {
            for (int i = 0; i < answers.size(); i++) {
                if (answers.get(i) instanceof Answer.Malformed<S> malformed) {
                    return malformed;
                }
            }
            return null;
        }
    }

    private final ModelTrack<S> track;
    private final View<S> view;
    private final Comparison comparison;
    private final Branch.Writer writer;
    private final @Nullable Breach property;
    private final Deque<Prospect<S>> unanswered = new ArrayDeque<>();
    private Outcome lastChoice = Outcome.OK;

    /** With no property it only follows, and objects to nothing. */
    ModelOracle(
            ModelTrack<S> track, View<S> view, Comparison comparison, Branch.Writer writer, @Nullable Breach property) {
        this.track = track;
        this.view = view;
        this.comparison = comparison;
        this.writer = writer;
        this.property = property;
    }

    S state() {
        return track.state();
    }

    boolean hasTooManyStates() {
        return track.nodes().size() > MOST_STATES;
    }

    Prospect<S> consider(Operation operation) {
        List<ModelTrack.Node<S>> states = track.nodes();
        return new Prospect<>(
                states,
                states.size() == 1
                        ? List.of(track.answer(operation))
                        : states.stream()
                                .map(node -> track.answer(node.state, operation))
                                .toList());
    }

    /** Takes note that an operation is sent, and gives its outcome; null if only the reply can tell. */
    @Nullable
    Outcome expect(Operation operation, Prospect<S> prospect) {
        unanswered.add(prospect);
        Answer.Exactly<S> certain = prospect.certain(operation);
        if (certain == null) {
            return null;
        }
        track.follow(operation, certain);
        return certain.outcome();
    }

    /** The outcome of the latest step in which the SUT had a say. */
    Outcome lastChoice() {
        return lastChoice;
    }

    @Override
    public void start(Step genesis, Objections found) {
        whole(genesis, found);
    }

    @Override
    public void step(Step step, Objections found) {
        Prospect<S> prospect = unanswered.remove();
        Answer.Exactly<S> certain = prospect.certain(step.operation());
        if (certain == null) {
            choose(prospect, step, found);
        } else if (property != null && step.chainAction() == null) {
            found.differ(property, "model", differences(prospect.states.get(0).state, certain, step));
        }
    }

    @Override
    public void whole(Step tip, Objections found) {
        if (property != null) {
            Observation whole = view.observe(track.state());
            found.differ(property, "model", writer.shows(whole) ? List.of() : differences(whole));
        }
    }

    @Override
    public void count(Branch branch, TraceNotes notes) {
        if (property != null) {
            notes.add(
                    Coverage.Kind.EXERCISED,
                    property.property(),
                    branch.history().size());
        }
    }

    /** If no answer fits, the nearest is followed and reported. */
    private void choose(Prospect<S> prospect, Step step, Objections found) {
        record Fit<S>(ModelTrack.Edge<S> edge, boolean otherOutcome, List<Difference> differences) {}
        List<Fit<S>> fits = new ArrayList<>();
        for (int i = 0; i < prospect.states.size(); i++) {
            ModelTrack.Node<S> from = prospect.states.get(i);
            for (Answer.Exactly<S> answer : ModelTrack.alternatives(prospect.answers.get(i), step)) {
                fits.add(new Fit<>(
                        new ModelTrack.Edge<>(from, answer),
                        !step.outcome().matches(answer.outcome()),
                        differences(from.state, answer, step)));
            }
        }
        Fit<S> nearest = fits.stream()
                .min(Comparator.<Fit<S>, Boolean>comparing(Fit::otherOutcome)
                        .thenComparingInt(fit -> fit.differences.size()))
                .orElseThrow(
                        () -> new NoVerdictException("the model offers only malformed answers to " + step.operation()));
        track.followAll(fits.stream()
                .filter(fit -> fit == nearest || fit.differences.isEmpty())
                .map(Fit::edge)
                .toList());
        lastChoice = nearest.edge.answer().outcome();
        if (property != null) {
            found.differ(property, "model", nearest.differences);
        }
    }

    private List<Difference> differences(S before, Answer.Exactly<S> answer, Step step) {
        S after = answer.nextOr(before);
        boolean keysAgree =
                before == after ? step.transitions().isEmpty() : writer.tipChangedExactly(view.changes(before, after));
        return Comparison.both(
                comparison.ofReply(answer.outcome(), answer.result(), step),
                keysAgree ? List.of() : differences(view.observe(after)));
    }

    private List<Difference> differences(Observation whole) {
        return comparison.ofWhole(
                whole.toMap(), writer.branch().observation(), writer.branch().support()::reports);
    }
}
