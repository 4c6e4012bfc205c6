package dev.chainstep.engine.internal.files;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.investigate.Results;
import dev.chainstep.engine.internal.investigate.SavedFailure;
import dev.chainstep.engine.internal.investigate.TraceReproducer;
import dev.chainstep.engine.internal.run.Account;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.LockstepRun;
import dev.chainstep.engine.internal.run.ModelAudit;
import dev.chainstep.engine.internal.run.RecordedSut;
import dev.chainstep.engine.internal.run.Recordings;
import dev.chainstep.engine.internal.run.RunMode;
import dev.chainstep.engine.internal.run.ScenarioName;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Does a {@link FileJob} on the traces of one system, streaming each from its reader. */
final class FileJudge<C extends Record, S> {
    private static final int MOST_WITH_EVIDENCE = 20;

    private final FileJob job;
    private final Blueprint<C, S> suite;
    private final RunOptions options;
    private final OperationForm form;
    private final RecordedSut<C> recorded = new RecordedSut<>();
    private final Coverage coverage = new Coverage();
    private final List<Finding> findings = new ArrayList<>();
    private Session<C, S> session;
    private Account account = Account.NONE;
    private @Nullable NoVerdictException problem;
    private @Nullable NoVerdictException closing;

    FileJudge(FileJob job, Blueprint<C, S> suite, RunOptions options) {
        this.job = job;
        this.suite = suite;
        this.options = options;
        form = new OperationForm(suite.model());
        session = open();
    }

    void judge(FileTrace trace) {
        options.progress().setActivity(suite.model().name());
        TraceReader reader = trace.reader();
        String start = reader.place();
        C config = trace.config(suite.model());
        Execution<C> execution = null;
        try {
            execution = problem != null && job != FileJob.CHECK ? null : run(trace, config);
        } catch (DeclinedException e) {
            problem = new NoVerdictException(start + ": the SUT declined the config: " + e.getMessage());
        } catch (NoVerdictException e) {
            problem = new NoVerdictException(reader.place() + ": " + e.getMessage(), e);
        }
        String place = execution != null && execution.operations().size() == trace.length() ? reader.place() : start;
        // The rest must still be readable, even where a failure has made it moot.
        while (next(trace) != null) {}
        if (execution != null) {
            session.count(execution, coverage);
            record(execution, trace);
            if (execution.failure() == null) {
                pass(trace, start);
            } else {
                fail(execution, trace, place);
            }
        }
    }

    SystemResult result() {
        close();
        return new Results(suite, options, coverage, account)
                .ofFiles(findings, problem == null && findings.isEmpty() ? closing : problem);
    }

    void close() {
        account = account.plus(session.account());
        NoVerdictException now = session.tryToClose();
        closing = closing == null ? now : closing;
    }

    private Execution<C> run(FileTrace trace, C config) {
        recorded.expectTrace(
                job == FileJob.CHECK ? trace.firstState(suite) : trace.header().state(),
                trace.header().support());
        RunMode mode =
                job == FileJob.CHECK ? RunMode.of(RunMode.Source.FILE, RunMode.Scrutiny.WHOLE_AT_END) : RunMode.REPLAY;
        List<Execution<C>> ran = new ArrayList<>();
        Runnable work = () -> ran.add(session.run(config, mode, lockstep -> feed(trace, lockstep)));
        if (job == FileJob.CHECK) {
            // A recording cannot hang, and a thread for each of its traces would cost more than they do.
            work.run();
        } else {
            session.watch(work).ifPresent(ran::add);
        }
        Execution<C> execution = ran.get(0);
        Execution.Unfit unfit = execution.unfit();
        if (unfit != null) {
            throw unfit.isMalformed() || job == FileJob.CHECK
                    ? trace.reader().error(unfit.why())
                    : new NoVerdictException(unfit.why());
        } else if (execution.failure() != null && job != FileJob.GOLDEN) {
            ModelAudit.demandPurity(suite, execution);
        }
        return execution;
    }

    /** A failed scenario is code, so a replay runs the steps before it and then the scenario itself. */
    private void feed(FileTrace trace, LockstepRun<C, S> lockstep) {
        Optional<ScenarioName> scenario =
                ScenarioName.parse(trace.header().name()).filter(any -> !needsOutcomes());
        int given = scenario.map(ScenarioName::afterSteps).orElse(Integer.MAX_VALUE);
        for (TraceStep step = next(trace); step != null && trace.length() <= given; step = next(trace)) {
            recorded.expect(step);
            lockstep.perform(step.operation());
        }
        scenario.ifPresent(named -> lockstep.play(named.ending()));
    }

    private @Nullable TraceStep next(FileTrace trace) {
        TraceStep step = trace.next(form);
        if (step != null && needsOutcomes() && step.reply() == null && step.error() == null) {
            throw trace.reader()
                    .error("the step has no \"outcome\", so there is nothing to compare; a script is run with replay");
        }
        return step;
    }

    private boolean needsOutcomes() {
        return job == FileJob.CHECK || job == FileJob.GOLDEN;
    }

    private void record(Execution<C> execution, FileTrace trace) {
        options.recorder()
                .ifPresent(recorder -> recorder.write(Recordings.lines(
                                suite.model(), execution, trace.header().name(), null)
                        .toList()));
    }

    private void pass(FileTrace trace, String place) {
        boolean asked = suite.subject().isChosen() && !options.sutIsDefault();
        if (job != FileJob.CHECK && !asked && !options.progress().isStopped()) {
            SavedFailure.of(trace.header())
                    .flatMap(saved ->
                            saved.objectionToPassingOn(session.identity().sut()))
                    .ifPresent(why -> {
                        throw new BadInputException(place + ": " + why);
                    });
        }
        if (job == FileJob.SHRINK) {
            coverage.add(
                    Coverage.Kind.LEFT_OUT,
                    "traces that do not fail on this SUT, and so have nothing to shrink: %s",
                    1);
        }
    }

    private void fail(Execution<C> execution, FileTrace trace, String place) {
        TraceReproducer<C, S> reproducer = new TraceReproducer<>(
                suite, options, session.identity(), TraceReproducer.onNewSut(suite, options), false);
        if (job == FileJob.SHRINK || requireNonNull(execution.failure()).shownBy() == Failure.ShownBy.NOTHING) {
            close();
            session = open();
        }
        Investigation.Lead<Execution<C>> lead = new Investigation.Lead<>(execution, trace.name(), coverage.steps());
        List<Finding> found = job == FileJob.SHRINK
                ? new Investigation<>(reproducer, options).conclude(List.of(lead))
                : List.of(reproducer.asRead(lead, trace.length(), trace.file(), place));
        found.forEach(
                finding -> findings.add(findings.size() < MOST_WITH_EVIDENCE ? finding : finding.withoutEvidence()));
    }

    private Session<C, S> open() {
        return switch (job) {
            case CHECK -> Session.ofRecording(suite, options, recorded);
            case GOLDEN -> Session.againstRecording(suite, options, recorded);
            case REPLAY, SHRINK -> Session.of(suite, options);
        };
    }
}
