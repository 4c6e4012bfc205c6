package dev.chainstep.engine.internal.search;

import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.ModelAudit;
import dev.chainstep.engine.internal.run.RunMode;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;

/** Runs a strategy's traces on one SUT, and decides how closely each is looked at. */
final class TraceRunner<C extends Record, S> {
    private static final int CONFIG_TRIES = 200;
    private static final int LARGEST_BATCH = 200;

    /** Whole observations are compared throughout the first traces, then ever more seldom, down to one trace in so many. It is a prime, so that it meets each kind of trace. */
    private static final int THOROUGH_SAMPLE = 127;

    private static final int FIRST_TRACES = 8;
    private static final int FIRST_AUDITED = 16;

    private final Session<C, S> session;
    private final Strategy<C, S> strategy;

    TraceRunner(Session<C, S> session, Strategy<C, S> strategy) {
        this.session = session;
        this.strategy = strategy;
    }

    /**
     * Runs a trace, and counts it.
     *
     * @param number with the seed, it decides the trace
     * @param earlier how many traces come before it on this machine
     */
    Execution<C> run(long seed, long number, long earlier, Coverage coverage) {
        boolean thorough = earlier < FIRST_TRACES
                || Long.bitCount(earlier) == 1
                || earlier == GuidedSearch.FIRST_LONG
                || earlier % THOROUGH_SAMPLE == 0;
        RunMode mode = new RunMode(
                RunMode.Source.GENERATED,
                thorough ? RunMode.Scrutiny.WHOLE_OFTEN : RunMode.Scrutiny.WHOLE_AT_END,
                // Steps past a failure are wasted, so batches grow with the traces that have passed.
                (int) Math.min(LARGEST_BATCH, 1 + 8 * Math.min(earlier, LARGEST_BATCH)),
                property -> isSampled(property, number));
        String refusal = "";
        for (int attempt = 0; attempt < CONFIG_TRIES; attempt++) {
            Strategy.Plan<C, S> plan = strategy.plan(seed, number, attempt);
            try {
                Execution<C> execution = session.run(plan.config(), mode, plan.script());
                session.count(execution, coverage);
                if (execution.failure() != null || (earlier >= FIRST_AUDITED && Long.bitCount(earlier) == 1)) {
                    ModelAudit.demandPurity(session.suite(), execution);
                } else if (earlier <= 2) {
                    ModelAudit.samplePurity(session.suite(), execution);
                }
                strategy.learn(execution);
                return locate(execution);
            } catch (DeclinedException e) {
                refusal = String.valueOf(e.getMessage());
                coverage.add(Coverage.Kind.LEFT_OUT, "configs that the SUT declined: %s", 1);
            }
        }
        throw new NoVerdictException("the SUT declined " + CONFIG_TRIES
                + " configs in a row (--set pins a field); the last because: " + refusal);
    }

    /** Offsets spread the second runs over different traces, and over each kind of trace that a strategy has. */
    private boolean isSampled(SecondRun property, long number) {
        return Math.floorMod(
                        number
                                + number / property.every()
                                - 1
                                - session.suite().judging().secondRuns().indexOf(property),
                        property.every())
                == 0;
    }

    /** A mismatch of the whole need not be at its step; a rerun that looks at every step finds that. */
    private Execution<C> locate(Execution<C> execution) {
        if (execution.failure() == null || execution.failure().shownBy() != Failure.ShownBy.WHOLE_OBSERVATION) {
            return execution;
        }
        Execution<C> again =
                session.run(execution.testCase(), RunMode.of(RunMode.Source.RERUN, RunMode.Scrutiny.WHOLE_ALWAYS));
        return again.failure() == null ? execution : again;
    }
}
