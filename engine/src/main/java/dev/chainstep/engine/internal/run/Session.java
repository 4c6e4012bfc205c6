package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.watch.Watchdog;
import dev.chainstep.model.Key;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A suite and one instance of its SUT, on which traces run one after another. */
public final class Session<C extends Record, S> {
    private final Blueprint<C, S> suite;
    private final Progress progress;
    private final Watchdog watchdog;
    private final SutDriver<C> sut;
    private final Panel<C, S> panel;
    private final Consumer<LockstepRun<C, S>> onStart;

    private @Nullable Run run;
    private @Nullable LockstepRun<C, S> current;

    private Session(
            Blueprint<C, S> suite,
            RunOptions options,
            SutFactory<C> factory,
            @Nullable RecordedSut<C> golden,
            Consumer<LockstepRun<C, S>> onStart) {
        this.suite = suite;
        this.onStart = onStart;
        progress = options.progress();
        watchdog = new Watchdog(options.stepTimeout());
        sut = new SutDriver<>(factory, watchdog, false);
        panel = new Panel<>(suite, sut, watchdog, golden);
    }

    public static <C extends Record, S> Session<C, S> of(Blueprint<C, S> suite, RunOptions options) {
        return of(suite, options, lockstep -> {});
    }

    /** {@code onStart} gets each trace before its first step, reruns included. */
    public static <C extends Record, S> Session<C, S> of(
            Blueprint<C, S> suite, RunOptions options, Consumer<LockstepRun<C, S>> onStart) {
        return new Session<>(suite, options, suite.sutFactory(), null, onStart);
    }

    /** A recording takes the SUT's place. */
    public static <C extends Record, S> Session<C, S> ofRecording(
            Blueprint<C, S> suite, RunOptions options, RecordedSut<C> recording) {
        return new Session<>(
                suite, options, SutFactory.ofIsolated(() -> recording).named("recording"), null, lockstep -> {});
    }

    /** A recording is the only oracle. */
    public static <C extends Record, S> Session<C, S> againstRecording(
            Blueprint<C, S> suite, RunOptions options, RecordedSut<C> recording) {
        return new Session<>(suite, options, suite.sutFactory(), recording, lockstep -> {});
    }

    public Blueprint<C, S> suite() {
        return suite;
    }

    public Progress progress() {
        return progress;
    }

    /** Does a job that uses this session. If the SUT hangs in a step, gives that trace; the session is then spent. */
    public Optional<Execution<C>> watch(Runnable job) {
        return watchdog.run(job).map(hang -> {
            Failure.SutError error = Thrown.byHang(hang);
            if (hang.call() != Watchdog.Call.STEP) {
                String when = hang.call() == Watchdog.Call.START
                        ? "the SUT could not start"
                        : hang.call() == Watchdog.Call.CLOSE
                                ? "the SUT hung as it was closed"
                                : "the reference SUT hung";
                throw new NoVerdictException(
                        when + ": " + hang.where().getMessage() + Thrown.frames(hang.where()), hang.where());
            }
            return requireNonNull(current).execution(requireNonNull(run).hung(error), "");
        });
    }

    /** Starts a trace for a test to drive by hand. */
    public Lockstep<S> begin(C config) {
        LockstepRun<C, S> lockstep = open(
                config,
                RunMode.of(RunMode.Source.GENERATED, RunMode.Scrutiny.WHOLE_ALWAYS),
                progress::isStopped,
                new TraceNotes());
        requireNonNull(run).begin();
        return lockstep;
    }

    /**
     * Runs a trace to its end or its first failure.
     *
     * @throws DeclinedException if the SUT does not take the config
     */
    public Execution<C> run(C config, RunMode mode, Consumer<LockstepRun<C, S>> script) {
        return run(config, mode, progress::isStopped, script);
    }

    Execution<C> run(C config, RunMode mode, BooleanSupplier stopped, Consumer<LockstepRun<C, S>> script) {
        TraceNotes notes = new TraceNotes();
        LockstepRun<C, S> lockstep = open(config, mode, stopped, notes);
        Run first = requireNonNull(run);
        try {
            first.begin();
            drive(first, () -> script.accept(lockstep));
            first.finish();
            for (SecondRun property : lockstep.isUnfit() ? List.<SecondRun>of() : panel.secondRuns(mode)) {
                Predicate<Key> onlyKeys = property.onlyKeys();
                if (onlyKeys == null && (lockstep.sutHadSay() || panel.usesRefs())) {
                    notes.add(Coverage.Kind.UNCHECKED, property.id(), 1);
                    notes.leftOut(
                            "second runs that were skipped, because two right runs may differ where the SUT has a say: %s");
                } else {
                    new SecondRunner(
                                    property,
                                    first.branch(),
                                    onlyKeys == null
                                            ? panel.ofSut()
                                            : panel.ofSut().ofOnly(onlyKeys),
                                    panel::startSecondRun,
                                    stopped)
                            .run(notes);
                }
            }
            return lockstep.execution(null, "");
        } catch (Broken e) {
            return lockstep.execution(e.failure, sut.logTail());
        }
    }

    public Execution<C> run(TestCase<C> testCase, RunMode mode) {
        return run(testCase.config(), mode, lockstep -> lockstep.replay(testCase, false));
    }

    /** Adds a trace to a count, and to the progress that is shown. */
    public void count(Execution<C> execution, Coverage coverage) {
        coverage.addTrace(execution.operations().size(), execution.branch().history(), panel.ofSut()::kindOf);
        execution.counts().forEach(count -> coverage.add(count.kind(), count.name(), count.count()));
        coverage.addSecondRunSteps(execution.secondRunSteps());
        progress.traceDone(execution.operations().size());
    }

    /** The part of the {@link #account} that is known once the SUT has started. */
    public Account identity() {
        return panel.identity();
    }

    /** What is known of the SUT, and of what it left out. Ask before closing. */
    public Account account() {
        return panel.account();
    }

    /** Closes the SUT, and gives what went wrong if it fails or hangs at that. */
    public @Nullable NoVerdictException tryToClose() {
        try {
            Optional<Execution<C>> unused = watchdog.hasGivenUp() ? Optional.empty() : watch(panel::close);
            return null;
        } catch (NoVerdictException e) {
            return e;
        }
    }

    private LockstepRun<C, S> open(C config, RunMode mode, BooleanSupplier stopped, TraceNotes notes) {
        Panel.Sitting<S> sitting = panel.convene(config, mode, notes);
        run = sitting.run();
        current = new LockstepRun<>(
                suite, config, mode.source(), run, sitting.model(), sitting.sendable(), notes, stopped);
        onStart.accept(current);
        return current;
    }

    private static void drive(Run run, Runnable script) {
        try {
            script.run();
        } catch (Flow.Ended e) {
            run.catchUp();
        } catch (CancellationException givenUp) {
            throw givenUp;
        } catch (RuntimeException | Error e) {
            // A step that was sent earlier may have failed, which comes first.
            run.catchUp();
            throw e;
        }
    }
}
