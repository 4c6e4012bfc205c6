package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.report.FailureText;
import dev.chainstep.engine.internal.shrink.Shrinker;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Evidence;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a failing trace to a finding: saves it, checks that it repeats, shrinks it, and writes the report. */
final class Investigation<C extends Record, S> {
    private static final int STEPS_SHOWN = 60;
    private static final int RECORDED_STEPS_SHOWN = 12;
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    private final SuiteParts<C, S> suite;
    private final RunOptions options;

    /** What each step was compared with. */
    String comparedWith;

    /** Whether a failure gives way to an earlier one that a long tick hid. It would be lost to a run that wants all. */
    private final boolean wantsTheFirstFailure;

    /** For a failure that a search found. */
    static <C extends Record, S> Investigation<C, S> ofSearch(SuiteParts<C, S> suite, RunOptions options) {
        return new Investigation<>(suite, options, !options.keepGoing());
    }

    /** For a failure that a file holds, which stays the one that it is. */
    static <C extends Record, S> Investigation<C, S> ofFile(SuiteParts<C, S> suite, RunOptions options) {
        return new Investigation<>(suite, options, false);
    }

    private Investigation(SuiteParts<C, S> suite, RunOptions options, boolean wantsTheFirstFailure) {
        this.wantsTheFirstFailure = wantsTheFirstFailure;
        comparedWith = suite.compare ? "model" : "";
        this.suite = suite;
        this.options = options;
    }

    /** On a SUT of its own, under a watchdog. */
    Finding onNewSut(Execution<C> found, String trace, long afterSteps) {
        Case inquiry = new Case(found, trace);
        try (Session<C, S> session = new Session<>(suite, suite.sutFactory(), options.progress())) {
            Watchdog.run(session.sut, options.stepTimeout(), () -> inquiry.shrink(session));
        } catch (Watchdog.Hang hang) {
            inquiry.caveat = "shrinking stopped when the SUT hung";
        } catch (NoVerdictException e) {
            inquiry.caveat = "shrinking stopped: " + e.getMessage();
        } catch (RuntimeException e) {
            // The failure stands, even if a model or a shortcut cannot take some smaller trace.
            inquiry.caveat = "shrinking stopped: " + e;
        }
        return inquiry.conclude(afterSteps);
    }

    /** On the caller's SUT and thread. */
    Finding on(Session<C, S> session, Execution<C> found, String trace, long afterSteps) {
        Case inquiry = new Case(found, trace);
        inquiry.shrink(session);
        return inquiry.conclude(afterSteps);
    }

    /** A failure in a file, reported as it stands. */
    Finding asRead(Execution<C> execution, String trace, int length, Path file, String place, long afterSteps) {
        Failure failure = requireNonNull(execution.failure());
        String remark = place + ", trace \"" + trace + "\"";
        Evidence evidence = new Evidence(execution.branch(), execution.operations(), suite.narrator, comparedWith);
        int shown = length <= STEPS_SHOWN ? STEPS_SHOWN : RECORDED_STEPS_SHOWN;
        String text = new FailureText(failure, evidence)
                .render(suite.model.name(), length, remark, shown, execution.logTail(), "again:  " + again(file));
        return new Finding(
                suite.model.name(),
                trace,
                failure,
                afterSteps,
                length,
                length,
                false,
                remark,
                file,
                again(file),
                execution.logTail(),
                text,
                evidence);
    }

    private String again(Path file) {
        return options.replayCommand()
                .map(command -> command.apply(file))
                .orElseGet(() -> "suite.replay(Path.of(\""
                        + org.apache.commons.text.StringEscapeUtils.escapeJava(file.toString()) + "\"))");
    }

    private final class Case {
        private final Execution<C> found;
        private final String trace;
        private final FailureFile file;
        private final long began = System.nanoTime();
        private long savedAt = began;
        private Execution<C> best;
        private Failure failure;
        private boolean flaky;
        private @Nullable String caveat;

        Case(Execution<C> found, String trace) {
            this.found = found;
            this.trace = trace;
            best = found;
            failure = requireNonNull(found.failure());
            file = new FailureFile(suite.model, options, trace);
            file.save(found);
        }

        void shrink(Session<C, S> session) {
            if (failure.shownBy() == Failure.ShownBy.NOTHING) {
                caveat = "it cannot be rerun";
                return;
            }
            Rerun<C, S> rerun = new Rerun<>(session, failure);
            flaky = !rerun.repeats(found.testCase());
            if (!flaky) {
                boolean finished = Shrinker.shrink(rerun, found, options.shrinkTime(), this::improved);
                // Asked of the shrunk trace, because a whole observation at every step of a long one is slow.
                Execution<C> earlier = rerun.failingEarlier(best).orElse(null);
                if (earlier == null && finished && wantsTheFirstFailure) {
                    earlier = rerun.failingInsideTicks(best).orElse(null);
                }
                if (earlier != null) {
                    improved(earlier);
                    rerun = new Rerun<>(session, failure);
                    finished = finished && Shrinker.shrink(rerun, earlier, options.shrinkTime(), this::improved);
                }
                flaky = best != found && !rerun.repeats(best.testCase());
                caveat = finished
                        ? null
                        : options.progress().isStopped() ? "stopped early" : "shrinking ran out of time";
            }
            if (flaky) {
                improved(found);
            } else {
                rerun.blameOnChain(best).ifPresent(breach -> failure = failure.alsoBreaking(breach));
            }
        }

        private void improved(Execution<C> better) {
            best = better;
            failure = requireNonNull(better.failure());
            options.progress()
                    .setActivity(suite.model.name() + ": shrinking, "
                            + Printable.count(better.operations().size(), "step"));
            if (System.nanoTime() - savedAt > SAVE_INTERVAL.toNanos()) {
                file.save(better);
                savedAt = System.nanoTime();
            }
        }

        Finding conclude(long afterSteps) {
            file.save(best);
            int length = best.operations().size();
            String remark = flaky
                    ? "FLAKY: a rerun of the same steps did not fail this way, so here is the whole trace"
                    : best == found && caveat != null
                            ? "not shrunk: " + caveat
                            : String.format(
                                    Locale.ROOT,
                                    "shrunk from %s in %.1f s%s",
                                    Printable.count(found.operations().size(), "step"),
                                    (System.nanoTime() - began) / 1e9,
                                    caveat == null ? "" : "; " + caveat);
            Path path = file.path();
            String again = path == null ? "" : again(path);
            String footer = "found:  " + trace + (path == null ? "" : "\nagain:  " + again);
            Evidence evidence = new Evidence(best.branch(), best.operations(), suite.narrator, comparedWith);
            String text = new FailureText(failure, evidence)
                    .render(
                            suite.model.name(),
                            length,
                            remark,
                            flaky ? Integer.MAX_VALUE : STEPS_SHOWN,
                            best.logTail(),
                            footer);
            if (file.problem() != null) {
                text += Printable.lines("  ", "Not saved: " + file.problem() + ". The trace, to save by hand:")
                        + Recordings.lines(suite.model, best, ScenarioName.of(best.testCase(), trace), null)
                                .map(line -> Printable.line(JsonText.write(line)) + "\n")
                                .collect(Collectors.joining());
            }
            return new Finding(
                    suite.model.name(),
                    trace,
                    failure,
                    afterSteps,
                    found.operations().size(),
                    length,
                    flaky,
                    remark,
                    path,
                    again,
                    best.logTail(),
                    text,
                    evidence);
        }
    }
}
