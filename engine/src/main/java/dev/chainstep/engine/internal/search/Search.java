package dev.chainstep.engine.internal.search;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.investigate.Results;
import dev.chainstep.engine.internal.investigate.TraceReproducer;
import dev.chainstep.engine.internal.run.Account;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.Recordings;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.engine.internal.run.Storyteller;
import dev.chainstep.engine.internal.world.Reach;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs random traces in batches, on as many threads as the SUT allows, and has the failures shrunk. */
public final class Search<C extends Record, S> {
    private final Blueprint<C, S> suite;
    private final RunOptions options;

    private final Function<Session<C, S>, Strategy<C, S>> strategies;
    private final Reach<C, S> reach;
    private final BatchMerger<C> merger;
    private final AtomicLong nextOrdinal = new AtomicLong();
    private final AtomicReference<Account> account = new AtomicReference<>(Account.NONE);
    private final AtomicReference<@Nullable NoVerdictException> closing = new AtomicReference<>();
    private final Supplier<Investigation<Execution<C>>> investigation;
    private final long traces;
    private final long began = System.nanoTime();

    public Search(Blueprint<C, S> suite, RunOptions options) {
        this.suite = suite;
        this.options = options;
        reach = new Reach<>(suite.model());
        strategies = Strategy.of(suite, options);

        merger = new BatchMerger<>(options.recorder());
        traces = options.traces().orElse(Long.MAX_VALUE);
        investigation = Suppliers.memoize(() -> new Investigation<>(
                new TraceReproducer<>(
                        suite,
                        options,
                        requireNonNull(account.get()),
                        TraceReproducer.onNewSut(suite, options),
                        !options.keepGoing()),
                options));
    }

    public SystemResult run() {
        options.progress().setActivity(suite.model().name());
        // The verbose log is one story, which threads would interleave.
        long threads = isIsolated() && !Tours.areFor(suite, options) && !Storyteller.isListenedTo()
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
        List<Finding> findings =
                merger.hits.isEmpty() ? List.of() : investigation.get().conclude(List.copyOf(merger.hits.values()));
        // A SUT that has failed may well fail to close, which is then no news.
        Throwable problem = merger.problem == null && findings.isEmpty() ? closing.get() : merger.problem;
        // A search that stopped early says nothing of what it cannot reach.
        List<Insight.Source> sources =
                problem == null && (findings.isEmpty() || options.keepGoing()) ? reach.sources() : List.of();
        return new Results(suite, options, merger.coverage, requireNonNull(account.get()), sources)
                .ofSearch(findings, problem);
    }

    private boolean isIsolated() {
        SutFactory<C> reference = suite.subject().reference();
        return suite.sutFactory().isolated() && (reference == null || reference.isolated());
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
        private final Reach<C, S> reached = new Reach<>(suite.model());
        private Batch<C> batch = take();
        private long learnt;

        void work() {
            while (searchOnNewSut()) {}
            reach.addAll(reached);
            merger.submit(batch);
        }

        /** Returns whether there is more to do, after a SUT that had to be given up. */
        private boolean searchOnNewSut() {
            Session<C, S> session = Session.of(suite, options);
            try {
                Optional<Execution<C>> hung = session.watch(() -> search(session));
                hung.ifPresent(execution -> {
                    session.count(execution, batch.coverage);
                    // A hang in a step past the failing one is no part of the trace.
                    conclude(
                            session,
                            execution,
                            requireNonNull(execution.failure()).shownBy() == Failure.ShownBy.NOTHING);
                });
                return hung.isPresent() && !batch.endsSearch;
            } catch (RuntimeException | Error e) {
                batch.problem = e;
                batch.endsSearch = true;
                return false;
            } finally {
                account.accumulateAndGet(session.account(), Account::plus);
                closing.compareAndSet(null, session.tryToClose());
            }
        }

        private void search(Session<C, S> session) {
            TraceRunner<C, S> runner = new TraceRunner<>(session, strategies.apply(session));
            boolean catchesUp = Tours.areFor(suite, options) && Tours.areShared(options);
            while (!batch.endsSearch && !isOver(batch)) {
                while (catchesUp
                        && learnt++ < batch.trace
                        && !options.progress().isStopped()) {
                    Execution<C> unused = runner.run(options.seed(), learnt - 1, learnt - 1, new Coverage());
                }
                long earlier = batch.ordinal * Batch.SIZE + batch.trace % Batch.SIZE;
                conclude(session, runner.run(options.seed(), batch.trace, earlier, batch.coverage), false);
            }
        }

        private void conclude(Session<C, S> session, Execution<C> execution, boolean hung) {
            if (options.recorder().isPresent() && !hung) {
                Recordings.lines(suite.model(), execution, nameOf(batch.trace), null)
                        .forEach(batch.recording::add);
            }
            if (execution.failure() == null && suite.hasModel() && !Strategy.isPlain(options)) {
                reached.follow(execution.testCase().config(), execution.branch().history());
            } else if (execution.failure() != null) {
                batch.hit(execution, nameOf(batch.trace));
                batch.endsSearch = hung || !options.keepGoing();
                if (options.keepGoing()) {
                    account.compareAndSet(Account.NONE, session.identity());
                    investigation.get().saveEarly(execution, nameOf(batch.trace));
                }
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
