package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Does a {@link FileJob} on the traces of one system, streaming each from its reader. */
final class FileJudge<C extends Record, S> implements AutoCloseable {
    private static final int MOST_WITH_EVIDENCE = 20;

    private final FileJob job;
    private final SuiteParts<C, S> suite;
    private final RunOptions options;
    private final OperationForm form;
    private final RecordedSut<C> recorded = new RecordedSut<>();
    private final Coverage coverage = new Coverage();
    private final Set<String> gaps = new LinkedHashSet<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Support> supports = new HashSet<>();
    private Session<C, S> session;
    private @Nullable RuntimeException problem;

    FileJudge(FileJob job, SuiteParts<C, S> suite, RunOptions options) {
        this.job = job;
        this.suite = suite;
        this.options = options;
        form = new OperationForm(suite.model);
        session = open();
    }

    static String nameOf(TraceHeader header, int number) {
        return Objects.requireNonNullElse(header.name(), "trace " + number);
    }

    void judge(Path file, TraceReader reader, TraceHeader header, int number) {
        options.progress().setActivity(suite.model.name());
        Trace trace = new Trace(reader, header);
        String start = reader.place();
        try {
            if (job == FileJob.CHECK) {
                trace.run();
            } else if (problem == null) {
                Watchdog.run(session.sut, options.stepTimeout(), trace::run);
            }
        } catch (Watchdog.Hang hang) {
            trace.execution = trace.golden != null ? trace.golden.hung(hang) : session.hung(hang);
        } catch (Unfit e) {
            if (e.malformed || job == FileJob.CHECK) {
                throw reader.error(String.valueOf(e.getMessage()));
            }
            problem = new NoVerdictException(reader.place() + ": " + e.getMessage());
        } catch (DeclinedException e) {
            problem = new NoVerdictException(start + ": the SUT declined the config: " + e.getMessage());
        } catch (NoVerdictException e) {
            problem = new NoVerdictException(reader.place() + ": " + e.getMessage(), e);
        }
        // The rest must still be readable, even where a failure has made it moot.
        String place =
                trace.execution != null && trace.execution.operations().size() == trace.length ? reader.place() : start;
        while (trace.next() != null) {}
        if (trace.execution != null) {
            conclude(trace.execution, nameOf(header, number), header.name(), trace.length, file, place);
        }
    }

    private void conclude(
            Execution<C> execution, String name, @Nullable String recordedName, int length, Path file, String place) {
        if (job == FileJob.GOLDEN) {
            coverage.addTrace(execution.operations().size(), execution.branch().history(), session.comparison::kindOf);
            coverage.add(
                    Coverage.Kind.EXERCISED,
                    GoldenRun.PROPERTY,
                    execution.operations().size());
            gaps.add("compared with the recording alone: the model and the requirements had no say");
        } else {
            session.count(execution, coverage);
        }
        if (supports.add(execution.branch().support())) {
            gaps.addAll(new Gaps(suite.model, execution.branch().support()).sentences());
        }
        options.recorder()
                .ifPresent(recorder -> recorder.write(Recordings.lines(suite.model, execution, recordedName, null)
                        .toList()));
        Failure failure = execution.failure();
        if (failure == null && job == FileJob.SHRINK) {
            gaps.add("a trace that does not fail on this SUT has nothing to shrink");
        } else if (failure != null) {
            Investigation<C, S> investigation = Investigation.ofFile(suite, options);
            if (job == FileJob.GOLDEN) {
                investigation.comparedWith = "recording";
            }
            if (job == FileJob.SHRINK || failure.shownBy() == Failure.ShownBy.NOTHING) {
                close();
                session = open();
            }
            Finding finding = job == FileJob.SHRINK
                    ? investigation.onNewSut(execution, name, coverage.steps())
                    : investigation.asRead(execution, name, length, file, place, coverage.steps());
            findings.add(findings.size() < MOST_WITH_EVIDENCE ? finding : finding.withoutEvidence());
        }
    }

    SystemResult result() {
        gaps.addAll(session.sut.notes());
        return Results.of(suite, options, coverage, gaps, findings, problem, false);
    }

    private Session<C, S> open() {
        return new Session<>(suite, job == FileJob.CHECK ? () -> recorded : suite.sutFactory(), options.progress());
    }

    @Override
    public void close() {
        session.close();
    }

    private final class Trace {
        private final TraceReader reader;
        private final TraceHeader header;
        private final C config;
        private int length;
        private @Nullable Execution<C> execution;
        private @Nullable GoldenRun<C> golden;

        Trace(TraceReader reader, TraceHeader header) {
            this.reader = reader;
            this.header = header;
            config = reader.at(() -> header.config(suite.model));
        }

        @Nullable
        TraceStep next() {
            TraceStep step = reader.nextStep(form);
            if (step != null) {
                length++;
                if ((job == FileJob.CHECK || job == FileJob.GOLDEN) && step.reply() == null && step.error() == null) {
                    throw reader.error(
                            "the step has no \"outcome\", so there is nothing to compare; a script is run with replay");
                }
            }
            return step;
        }

        void run() {
            execution = switch (job) {
                case CHECK -> check();
                case GOLDEN -> compareWithRecording();
                case REPLAY, SHRINK -> replay();
            };
        }

        private Execution<C> check() {
            recorded.expectTrace(
                    Objects.requireNonNullElseGet(
                            header.state(), () -> suite.model.view().observe(suite.model.initial(config))),
                    header.support());
            return session.run(config, RunMode.RECORDING, property -> false, run -> {
                for (TraceStep step = next(); step != null; step = next()) {
                    recorded.expect(step);
                    run.perform(step.operation());
                }
            });
        }

        private Execution<C> replay() {
            Optional<ScenarioName> scenario = ScenarioName.parse(header.name());
            int given = scenario.map(ScenarioName::afterSteps).orElse(Integer.MAX_VALUE);
            return session.run(config, RunMode.REPLAY, property -> true, run -> {
                for (TraceStep step = next(); step != null && length <= given; step = next()) {
                    run.perform(step.operation());
                }
                scenario.ifPresent(named -> session.play(run, named.ending()));
            });
        }

        private Execution<C> compareWithRecording() {
            GoldenRun<C> run = new GoldenRun<>(session, config, header);
            golden = run;
            for (TraceStep step = next();
                    step != null && !run.hasFailed() && !options.progress().isStopped();
                    step = run.hasFailed() ? null : next()) {
                run.perform(step);
            }
            return run.execution();
        }
    }
}
