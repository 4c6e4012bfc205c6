package dev.chainstep.engine.internal.run;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.NoVerdictException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the model alone can tell of a trace that has run. It costs no step of the SUT. */
public final class ModelAudit {
    /** Each step's state is looked at whole, so a longer trace is audited only this far. */
    private static final int MOST_STEPS = 2000;

    private ModelAudit() {}

    /** A rule that changes a state in place hides changes from every comparison, so it ends the run with no verdict. */
    public static <C extends Record, S> void demandPurity(Blueprint<C, S> suite, Execution<C> execution) {
        demandPurity(suite, execution, step -> true);
    }

    /** A whole observation costs more than the step did, so only the first of each operation and outcome gets one. */
    public static <C extends Record, S> void samplePurity(Blueprint<C, S> suite, Execution<C> execution) {
        Set<List<Object>> seen = new HashSet<>();
        demandPurity(suite, execution, step -> seen.add(List.of(Operation.nameOf(step.operation()), step.outcome())));
    }

    private static <C extends Record, S> void demandPurity(
            Blueprint<C, S> suite, Execution<C> execution, Predicate<Step> isObserved) {
        if (!suite.hasModel()) {
            return;
        }
        View<S> view = suite.model().view();

        ModelTrack<S> track =
                new ModelTrack<>(suite.model(), execution.testCase().config());
        for (Step step : Iterables.limit(execution.branch().history(), MOST_STEPS)) {
            S before = track.state();
            int hash = before.hashCode();
            Map<Key, Value> shown = isObserved.test(step) ? view.observe(before).toMap() : null;
            boolean fits = track.follow(step);
            if (before.hashCode() != hash
                    || (shown != null && !view.observe(before).toMap().equals(shown))) {
                throw new NoVerdictException(
                        "the model's rule for " + Operation.nameOf(step.operation())
                                + " changes the state that it is given. A rule must return a new state, and leave the old one as it is");
            } else if (!fits) {
                return;
            }
        }
    }

    /** The defects that the suite offers, and that some step meets. */
    public static <C extends Record, S> Set<String> defectsMet(Blueprint<C, S> suite, Execution<C> execution) {
        Set<String> met = new LinkedHashSet<>();
        if (suite.hasModel() && suite.defects().offered().nonEmpty()) {
            ModelTrack<S> track =
                    new ModelTrack<>(suite.model(), execution.testCase().config());
            Iterator<Step> steps = execution.branch().history().iterator();
            for (Operation operation : execution.operations()) {
                suite.defects()
                        .offered()
                        .filter(defect -> defect.isMetBy().test(track.state(), operation))
                        .forEach(defect -> met.add(defect.name()));
                if (!steps.hasNext() || !track.follow(steps.next())) {
                    break;
                }
            }
        }
        return met;
    }
}
