package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.invariant.BranchWriter;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Unreported;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A suite and one instance of its SUT, on which traces run one after another. */
public final class Session<C extends Record, S> implements AutoCloseable {
    final SuiteParts<C, S> suite;
    final SutDriver<C> sut;
    final Progress progress;
    final Comparison comparison;
    final List<KnownDefect<S>> known;
    final boolean usesRefs;
    final View<S> view;
    private final Map<String, String> labelNames = new HashMap<>();

    /** Whether this session runs on the thread of a jqwik property. */
    boolean insideJqwik;

    /** A jqwik chain's own invariants and peekers. */
    @Nullable
    Consumer<Lockstep<S>> afterStep;

    private @Nullable Support support;
    private @Nullable Checker checker;
    private @Nullable LockstepRun<C, S> current;

    /** What the current trace did besides its steps: scenarios and second runs. */
    private Coverage extras = new Coverage();

    private @Nullable TestCase<C> failedScenario;

    public Session(SuiteParts<C, S> suite) {
        this(suite, suite.sutFactory(), new Progress());
    }

    Session(SuiteParts<C, S> suite, SutFactory<C> factory, Progress progress) {
        this.suite = suite;
        this.progress = progress;
        sut = new SutDriver<>(factory);
        view = suite.model.view();
        comparison = new Comparison(view);
        known = suite.known.toJavaList();
        usesRefs = Bindings.areUsedBy(suite.model);
    }

    /** Starts a trace for the caller to drive. */
    public LockstepRun<C, S> begin(C config, RunMode mode) {
        LockstepRun<C, S> run = open(config, mode);
        run.judgeGenesis();
        return run;
    }

    /**
     * Runs a trace to its end or its first failure.
     *
     * @param secondRuns which of the suite's to check if it passes
     */
    Execution<C> run(C config, RunMode mode, Predicate<SecondRun> secondRuns, Consumer<LockstepRun<C, S>> body) {
        LockstepRun<C, S> run = open(config, mode);
        try {
            run.judgeGenesis();
            try {
                body.accept(run);
            } catch (TraceEnded e) {
                // What was sent until then is still judged.
                run.drain();
            } catch (CancellationException givenUp) {
                throw givenUp;
            } catch (RuntimeException | Error e) {
                // A step that was sent earlier may have failed, which comes first.
                run.drain();
                throw e;
            }
            run.finish();
            for (SecondRun property : suite.secondRuns) {
                // Where the SUT has a say, two right runs may differ.
                if (!run.sutHadSay && secondRuns.test(property)) {
                    new SecondRunner<>(this, property, run.branch(), config).run(extras);
                }
            }
            return execution(null);
        } catch (Broken e) {
            return execution(e.failure);
        }
    }

    Execution<C> run(TestCase<C> testCase, RunMode mode, Predicate<SecondRun> secondRuns) {
        return run(testCase.config(), mode, secondRuns, run -> {
            testCase.operations().forEach(run::perform);
            if (testCase.ending() != null) {
                play(run, testCase.ending());
            }
        });
    }

    /** Runs a scenario's script at the end of a trace. */
    void play(LockstepRun<C, S> run, TestCase.Ending ending) {
        Scenario<S> scenario = suite.scenarios
                .find(each -> each.name().equals(ending.scenario()))
                .getOrElseThrow(() -> new Unfit(
                        Names.unknown(
                                "scenario",
                                ending.scenario(),
                                suite.scenarios.map(Scenario::name).asJava()),
                        false));
        int prefix = run.operations.size();
        run.needsEveryOperation = true;
        try {
            scenario.script().accept(new Flow<>(run, draw(ending.seed(), pinsFor(scenario))));
            run.drain();
            extras.add(Coverage.Kind.EXERCISED, scenario.name(), 1);
        } catch (TraceEnded | Unreported e) {
            run.drain();
            extras.add(Coverage.Kind.UNCHECKED, scenario.name(), 1);
        } catch (Broken e) {
            throw e;
        } catch (AssertionError e) {
            run.drain();
            failedScenario = new TestCase<>(run.config, List.copyOf(run.operations.subList(0, prefix)), ending);
            throw new Broken(Failure.of(
                    run.operations.size(),
                    new Breach(
                            scenario.name(),
                            scenario.statement(),
                            String.valueOf(e.getMessage()).strip()),
                    Failure.ShownBy.SCENARIO));
        }
    }

    Draw draw(long seed, Pins pins) {
        return insideJqwik ? Draw.insideJqwik(seed, pins) : Draw.seeded(seed, pins);
    }

    Pins pinsFor(Scenario<S> scenario) {
        return scenario.settings()
                .foldLeft(
                        suite.pins,
                        (pins, setting) -> pins.pinWithin(setting._1, setting._2, suite.model.configType()));
    }

    /** The trace during which the watchdog gave the SUT up. */
    Execution<C> hung(Watchdog.Hang hang) {
        LockstepRun<C, S> run = requireNonNull(current);
        try {
            run.judgeRepliesInHand();
        } catch (Broken earlier) {
            return execution(earlier.failure);
        }
        int step = Math.min(run.operations.size(), run.branch().history().size() + 1);
        return execution(hang.at(step));
    }

    /** Adds the trace that was run last to a count. */
    void count(Execution<C> execution, Coverage coverage) {
        List<Step> history = execution.branch().history();
        coverage.addTrace(execution.operations().size(), history, comparison::kindOf);
        coverage.addAll(extras);
        coverage.add(Coverage.Kind.EXERCISED, suite.modelProperty, suite.compare ? history.size() : 0);
        requireNonNull(checker).report((id, isLabel, exercised, unchecked) -> {
            if (isLabel && exercised > 0) {
                coverage.add(
                        Coverage.Kind.LABEL,
                        labelNames.computeIfAbsent(id, label -> suite.model.name() + "/" + label),
                        1);
            } else if (!isLabel) {
                coverage.add(Coverage.Kind.EXERCISED, id, exercised);
                coverage.add(Coverage.Kind.UNCHECKED, id, unchecked);
            }
        });
        Set<String> chainLabels = new HashSet<>();
        for (Operation operation : execution.operations()) {
            if (operation instanceof ChainOperation chain) {
                coverage.add(Coverage.Kind.EXERCISED, ChainProperties.of(chain).id(), 1);
                chainLabels.add(ChainProperties.label(chain.getClass()));
            }
        }
        chainLabels.forEach(label -> coverage.add(Coverage.Kind.LABEL, label, 1));
        String defect = requireNonNull(current).stoppedAtKnown;
        if (defect != null && execution.failure() == null) {
            coverage.add(Coverage.Kind.KNOWN, defect, 1);
        }
        progress.traceDone(execution.operations().size());
    }

    LockstepRun<C, S> current() {
        return requireNonNull(current);
    }

    /** What the SUT left out, a sentence each. */
    List<String> gaps() {
        return support == null
                ? List.of()
                : ImmutableList.<String>builder()
                        .addAll(new Gaps(suite.model, support).sentences())
                        .addAll(sut.notes())
                        .build();
    }

    BranchWriter startSut(C config) {
        Observation state = sut.start(config);
        return new BranchWriter(config, sut.support(), suite.model.startTime(config), state);
    }

    private LockstepRun<C, S> open(C config, RunMode mode) {
        BranchWriter writer = startSut(config);
        if (checker == null || !writer.branch().support().equals(support)) {
            if (!mode.given()) {
                new Gaps(suite.model, writer.branch().support()).refuseTypos();
            }
            support = writer.branch().support();
            checker = new Checker(suite.requirements, suite.labels, support);
        }
        extras = new Coverage();
        failedScenario = null;
        current = new LockstepRun<>(this, config, mode, writer, new Judge<>(suite, view, comparison, checker, writer));
        return current;
    }

    private Execution<C> execution(@Nullable Failure failure) {
        LockstepRun<C, S> run = requireNonNull(current);
        List<Operation> sent =
                failure == null ? run.operations : List.copyOf(run.operations.subList(0, failure.step()));
        TestCase<C> testCase = failedScenario != null ? failedScenario : new TestCase<>(run.config, sent, null);
        return new Execution<>(testCase, sent, run.branch(), failure, failure == null ? "" : sut.logTail());
    }

    @Override
    public void close() {
        sut.close();
    }
}
