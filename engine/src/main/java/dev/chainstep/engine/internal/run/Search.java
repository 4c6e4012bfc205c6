package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** Runs random traces in batches, on as many threads as the SUT allows, and has the failures shrunk. */
public final class Search<C extends Record, S> {
    private final SuiteParts<C, S> suite;
    private final RunOptions options;
    private final SutFactory<C> factory;
    private final BatchMerger<C> merger;
    private final AtomicLong nextOrdinal = new AtomicLong();
    private final Set<String> gaps = Collections.synchronizedSet(new LinkedHashSet<>());
    private final long traces;
    private final long began = System.nanoTime();

    public Search(SuiteParts<C, S> suite, RunOptions options) {
        this.suite = suite;
        this.options = options;
        factory = suite.sutFactory();
        merger = new BatchMerger<>(options.recorder());
        traces = options.traces().orElse(Long.MAX_VALUE);
    }

    public SystemResult run() {
        options.progress().setActivity(suite.model.name());
        // The verbose log is one story, which threads would interleave.
        long threads = factory.isolated() && !LockstepRun.STORY.isDebugEnabled()
                ? Math.min(options.threads(), 1 + (traces - 1) / Batch.SIZE)
                : 1;
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int i = 1; i < threads; i++) {
            helpers.add(CompletableFuture.runAsync(
                    () -> new Worker().work(), job -> new Thread(job, "chainstep-watchdog").start()));
        }
        new Worker().work();
        helpers.forEach(CompletableFuture::join);
        if (merger.problem instanceof BadInputException bad && merger.hits.isEmpty()) {
            throw bad;
        }
        Map<Failure.Signature, Finding> findings = new LinkedHashMap<>();
        Investigation<C, S> investigation = Investigation.ofSearch(suite, options);
        for (Batch.Hit<C> hit : merger.hits.values()) {
            Finding finding = investigation.onNewSut(hit.execution(), nameOf(hit.trace()), hit.afterSteps());
            findings.putIfAbsent(finding.failure().signature(), finding);
            if (findings.get(finding.failure().signature()) != finding) {
                FailureFile.discard(finding);
            }
        }
        return Results.of(suite, options, merger.coverage, gaps, List.copyOf(findings.values()), merger.problem, true);
    }

    private String nameOf(long trace) {
        return "seed " + options.seed() + ", trace " + (trace + 1);
    }

    private boolean isOver(Batch<C> batch) {
        boolean timeIsUp = options.time().isPresent()
                && Duration.ofNanos(System.nanoTime() - began)
                                .compareTo(options.time().get())
                        > 0;
        // Batches below one that failed run to their end, since the lowest failure wins.
        return options.progress().isStopped()
                || batch.trace >= traces
                || batch.ordinal > merger.last()
                || (timeIsUp && batch.trace > 0 && merger.last() == Long.MAX_VALUE);
    }

    private final class Worker {
        private Batch<C> batch = take();

        void work() {
            while (searchOnNewSut()) {}
            merger.submit(batch);
        }

        /** Returns whether there is more to do, after a SUT that had to be given up. */
        private boolean searchOnNewSut() {
            boolean goesOn = false;
            try (Session<C, S> session = new Session<>(suite, factory, options.progress())) {
                try {
                    Watchdog.run(session.sut, options.stepTimeout(), () -> search(session));
                } catch (Watchdog.Hang hang) {
                    Execution<C> execution = session.hung(hang);
                    session.count(execution, batch.coverage);
                    // A hang in a step past the failing one is no part of the trace.
                    conclude(execution, requireNonNull(execution.failure()).shownBy() == Failure.ShownBy.NOTHING);
                    goesOn = !batch.endsSearch;
                }
                gaps.addAll(session.gaps());
            } catch (RuntimeException | Error e) {
                batch.problem = e instanceof RuntimeException unchecked
                        ? unchecked
                        : new NoVerdictException(SutDriver.describe(e), e);
                batch.endsSearch = true;
                return false;
            }
            return goesOn;
        }

        private void search(Session<C, S> session) {
            TraceGenerator<C, S> generator = new TraceGenerator<>(session, options.longestTrace());
            while (!batch.endsSearch && !isOver(batch)) {
                conclude(generator.generate(options.seed(), batch.trace, batch.coverage), false);
            }
        }

        private void conclude(Execution<C> execution, boolean hung) {
            if (options.recorder().isPresent() && !hung) {
                Recordings.lines(suite.model, execution, nameOf(batch.trace), null)
                        .forEach(batch.recording::add);
            }
            if (execution.failure() != null) {
                batch.hit(execution);
                batch.endsSearch = hung || !options.keepGoing();
            }
            if (!batch.endsSearch && ++batch.trace % Batch.SIZE == 0) {
                merger.submit(batch);
                batch = take();
            }
        }

        private Batch<C> take() {
            Batch<C> taken = new Batch<>(nextOrdinal.getAndIncrement());
            taken.trace = (taken.ordinal * options.shards() + options.shard() - 1) * Batch.SIZE;
            return taken;
        }
    }
}
