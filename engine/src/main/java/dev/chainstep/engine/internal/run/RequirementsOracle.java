package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Branch.Fork;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.sut.NoVerdictException;
import java.util.List;
import java.util.function.IntPredicate;

/** Judges by the requirements, and watches for labels. It comes last, since a wrong step excuses a rule that throws. */
record RequirementsOracle(String system, Checker checker, Branch.Writer writer, IntPredicate mayForkHarm, boolean told)
        implements Oracle {
    @Override
    public void start(Step genesis, Objections found) {
        conclude(genesis, checker.start(genesis, told), found);
    }

    @Override
    public void step(Step step, Objections found) {
        ChainOperation chain = step.chainAction();
        if (chain == null) {
            conclude(step, checker.step(step), found);
            return;
        }
        Step base = writer.baseOf(chain, step.previous());
        if (found.isEmpty() && base != step.previous()) {
            conclude(step, checker.fork(new Fork(base, step.previous(), !mayForkHarm.test(step.number()))), found);
        }
    }

    @Override
    public void count(Branch branch, TraceNotes notes) {
        checker.report((id, isLabel, exercised, unchecked) -> {
            if (!isLabel) {
                notes.add(Coverage.Kind.EXERCISED, id, exercised);
                notes.add(Coverage.Kind.UNCHECKED, id, unchecked);
            } else if (exercised > 0) {
                notes.add(Coverage.Kind.LABEL, system + "/" + id, 1);
            }
        });
    }

    private void conclude(Step step, List<Breach> breaches, Objections found) {
        found.add(breaches);
        NoVerdictException crash = checker.crash();
        if (crash != null && found.isEmpty()) {
            throw new NoVerdictException(
                    "at " + step + ", " + crash.getMessage() + Thrown.frames(requireNonNull(crash.getCause())), crash);
        }
    }
}
