package dev.chainstep.engine.internal.run;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Demands that a rollback or a restart brings back an earlier observation, which has already been judged. */
record ChainOracle(Branch.Writer writer, Comparison comparison, Predicate<SecondRun> isDemanded) implements Oracle {
    static SecondRun propertyOf(ChainOperation operation) {
        return operation instanceof ChainOperation.Rollback ? SecondRun.ROLLBACK : SecondRun.RESTART;
    }

    static Breach breach(ChainOperation operation, String message) {
        return new Breach(propertyOf(operation).id(), propertyOf(operation).statement(), message);
    }

    @Override
    public void step(Step step, Objections found) {
        ChainOperation chain = step.chainAction();
        if (chain != null && isDemanded.test(propertyOf(chain))) {
            Step base = writer.baseOf(chain, step.previous());
            List<Step> undone = writer.branch().between(base.position(), step.position());
            found.differ(
                    breach(chain, ""),
                    "before",
                    Comparison.both(
                            comparison.ofReply(Outcome.OK, null, step), comparison.ofChanged(undone, base, step)));
        }
    }

    @Override
    public void count(Branch branch, TraceNotes notes) {
        Set<String> labels = new HashSet<>();
        for (Step step : branch.history()) {
            ChainOperation chain = step.chainAction();
            if (chain != null) {
                notes.add(Coverage.Kind.EXERCISED, propertyOf(chain).id(), isDemanded.test(propertyOf(chain)) ? 1 : 0);
                labels.add(Operation.nameOf(chain));
            }
        }
        labels.forEach(action -> notes.add(Coverage.Kind.LABEL, "chain/" + action, 1));
    }
}
