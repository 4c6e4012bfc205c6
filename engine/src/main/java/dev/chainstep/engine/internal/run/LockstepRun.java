package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.KnownDefect;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.simulator.internal.chain.Timeline;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.Support;
import io.vavr.collection.Vector;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A trace as its Actions, scenarios and files drive it. It lets through to the {@link Run} only what may be sent. */
public final class LockstepRun<C extends Record, S> implements Lockstep<S> {
    private final Blueprint<C, S> suite;
    private final C config;
    private final RunMode.Source source;
    private final Run run;
    private final @Nullable ModelOracle<S> model;
    private final Support sendable;
    private final TraceNotes notes;
    private final BooleanSupplier stopped;
    private final Timeline timeline;
    private final List<KnownDefect<S>> known;

    private int limit = Integer.MAX_VALUE;
    private @Nullable Consumer<Lockstep<S>> afterStep;
    private boolean inScenario;
    private boolean sutHadSay;
    private Execution.@Nullable Unfit unfit;
    private @Nullable TestCase<C> failedScenario;

    LockstepRun(
            Blueprint<C, S> suite,
            C config,
            RunMode.Source source,
            Run run,
            @Nullable ModelOracle<S> model,
            Support sendable,
            TraceNotes notes,
            BooleanSupplier stopped) {
        this.suite = suite;
        this.config = config;
        this.source = source;
        this.run = run;
        this.model = model;
        this.sendable = sendable;
        this.notes = notes;
        this.stopped = stopped;
        timeline = new Timeline(suite.model().startTime(config), suite.model().stabilityWindow(config));
        known = model == null && suite.hasModel()
                ? List.of()
                : suite.defects().known().toJavaList();
    }

    @Override
    @SuppressWarnings("unchecked") // The state of a NoModel is a Step.
    public S state() {
        return model == null ? (S) observed() : model.state();
    }

    @Override
    public long time() {
        return timeline.now();
    }

    @Override
    public boolean comparesWithModel() {
        return suite.judging().comparesWithModel();
    }

    @Override
    public Step observed() {
        run.catchUp();
        return run.branch().tip();
    }

    @Override
    @CanIgnoreReturnValue
    public Outcome perform(Operation operation) {
        if (length() >= limit || stopped.getAsBoolean()) {
            throw new Flow.Ended();
        } else if (!sendable.takes(operation)) {
            return leaveOut("the SUT does not take the action " + Operation.nameOf(operation), false);
        }
        ModelOracle.Prospect<S> prospect = model == null ? null : model.consider(operation);
        if (!admits(operation, prospect == null ? null : prospect.refusal())) {
            return Outcome.REJECTED;
        }
        Outcome certain = model == null ? null : model.expect(operation, requireNonNull(prospect));
        run.send(operation);
        Outcome outcome = certain == null ? awaitOutcome() : certain;
        timeline.follow(operation, outcome);
        if (afterStep != null) {
            run.catchUp();
            afterStep.accept(this);
        }
        return outcome;
    }

    /** What may be sent: what the SUT takes, and its reference too, and only the chain actions that can be judged. */
    public Support sendable() {
        return sendable;
    }

    public Timeline timeline() {
        return timeline;
    }

    /** How many operations have been sent. */
    public int length() {
        return run.operations().size();
    }

    public void endAt(int steps) {
        limit = steps;
    }

    /** For a jqwik chain's own invariants and peekers. */
    public void afterEachStep(Consumer<Lockstep<S>> watcher) {
        afterStep = watcher;
    }

    /** With {@code stepByStep}, nothing is sent ahead of the SUT's replies. */
    void replay(TestCase<C> testCase, boolean stepByStep) {
        for (Operation operation : testCase.operations()) {
            perform(operation);
            if (stepByStep) {
                run.catchUp();
            }
        }
        if (testCase.ending() != null) {
            play(testCase.ending());
        }
    }

    /** Runs a scenario's script at the end of the trace. */
    public void play(TestCase.Ending ending) {
        Vector<Scenario<S>> scenarios = suite.generation().scenarios();
        Scenario<S> scenario =
                scenarios.find(each -> each.name().equals(ending.scenario())).getOrNull();
        if (scenario == null) {
            unfit = new Execution.Unfit(
                    Names.unknown(
                            "scenario",
                            ending.scenario(),
                            scenarios.map(Scenario::name).asJava()),
                    false);
            return;
        }
        List<Operation> prefix = List.copyOf(run.operations());
        inScenario = true;
        try {
            scenario.script().accept(new Flow<>(this, Draw.seeded(ending.seed(), suite.pinsFor(scenario))));
            run.catchUp();
            notes.add(Coverage.Kind.EXERCISED, scenario.name(), 1);
        } catch (Flow.Ended | Unreported e) {
            run.catchUp();
            notes.add(Coverage.Kind.UNCHECKED, scenario.name(), 1);
        } catch (Broken e) {
            throw e;
        } catch (AssertionError e) {
            run.catchUp();
            failedScenario = new TestCase<>(config, prefix, ending);
            Breach breach = new Breach(
                    scenario.name(),
                    scenario.statement(),
                    String.valueOf(e.getMessage()).strip());
            throw new Broken(Failure.of(length(), breach, Failure.ShownBy.SCENARIO));
        }
    }

    /** Whether two right runs of this trace may differ. */
    boolean sutHadSay() {
        return sutHadSay;
    }

    boolean isUnfit() {
        return unfit != null;
    }

    /** Once the trace is over. */
    Execution<C> execution(@Nullable Failure failure, String logTail) {
        List<Operation> sent = List.copyOf(run.operations().subList(0, failure == null ? length() : failure.step()));
        run.count(notes);
        if (!known.isEmpty()
                && run.branch().history().stream()
                        .noneMatch(step -> step.accepted() && Coverage.isOwn(step.operation()))) {
            notes.add(Coverage.Kind.IDLE, String.join(", ", notes.defects()), 1);
        }
        return new Execution<>(
                failedScenario != null ? failedScenario : new TestCase<>(config, sent, null),
                sent,
                run.branch(),
                failure,
                failure == null ? unfit : null,
                notes.hasDeepFork(),
                notes.counts(),
                notes.secondRunSteps(),
                logTail);
    }

    private Outcome awaitOutcome() {
        run.catchUp();
        if (model == null) {
            return run.branch().history().get(length() - 1).outcome();
        } else if (model.hasTooManyStates()) {
            notes.leftOut("traces that ended early, because too many of the model's states fitted the SUT: %s");
            unfit = source == RunMode.Source.GENERATED
                    ? null
                    : new Execution.Unfit("too many of the model's states fit the SUT", false);
            throw new Flow.Ended();
        }
        sutHadSay = true;
        return model.lastChoice();
    }

    private boolean admits(Operation operation, Answer.@Nullable Malformed<S> refusal) {
        if (refusal != null) {
            String action = Operation.nameOf(operation);
            notes.leftOut("draws of " + action + " that the model called "
                    + (refusal.impossible() ? "impossible" : "malformed") + ", and no SUT saw: %s");
            // The shrinker may have dropped a step that this one needs, and the rest may fail without both.
            if (source == RunMode.Source.FILE || inScenario) {
                leaveOut(action + ": " + refusal.why(), true);
            }
            return false;
        }
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).isMetBy().test(state(), operation)) {
                notes.metKnown(known.get(i).name());
                if (inScenario || source != RunMode.Source.GENERATED) {
                    throw new Flow.Ended();
                }
                return false;
            }
        }
        if (operation instanceof ChainOperation.Rollback rollback && !timeline.isWithinWindow(rollback.steps())) {
            if (source == RunMode.Source.SHALLOW_RERUN) {
                leaveOut("the fork is deeper than the window", true);
            }
            notes.sentDeepFork(length() + 1);
        }
        return true;
    }

    /** A scenario needs every operation, and so does a trace that is given. */
    @CanIgnoreReturnValue
    private Outcome leaveOut(String why, boolean isMalformed) {
        if (!inScenario && source == RunMode.Source.GENERATED) {
            return Outcome.REJECTED;
        }
        unfit = inScenario ? null : new Execution.Unfit(why, isMalformed);
        throw new Flow.Ended();
    }

    @Override
    public String toString() {
        return suite.model().name() + " after " + Printable.count(length(), "step");
    }
}
