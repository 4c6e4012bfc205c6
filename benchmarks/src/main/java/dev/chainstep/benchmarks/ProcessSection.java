package dev.chainstep.benchmarks;

import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.process.ProcessSut;
import java.util.concurrent.CompletableFuture;

/** The process adapter against {@code chainstep serve}, in wall time, because two processes share the work. */
final class ProcessSection {
    private ProcessSection() {}

    static Table measure(Effort effort) throws InterruptedException {
        Launcher.build();
        Table table = Table.ofFigures();
        for (Subject<?, ?> subject : Subject.all()) {
            Suite<?, ?> served = served(subject.suite());
            table.figure(
                    subject.name() + ": seconds to start the process and run 5 traces",
                    Clock.WALL.time(() -> Subject.check(served, Subject.plain(1).withTraces(5))));
            Progress progress = new Progress();
            // One run, watched, because each new run would start a cold process.
            CompletableFuture<SystemResult> run = CompletableFuture.supplyAsync(() -> Subject.check(
                    served,
                    Subject.plain(1).withTime(effort.seconds(29).plusSeconds(1)).withProgress(progress)));
            Thread.sleep(effort.seconds(20).toMillis());
            long before = progress.steps();
            double seconds = Clock.WALL.time(run::join);
            table.atLeast(subject.name() + ": steps per second, warm", (progress.steps() - before) / seconds, 50_000);
        }
        return table;
    }

    private static <C extends Record> Suite<C, ?> served(Suite<C, ?> suite) {
        return suite.withSut(ProcessSut.factory(
                suite.model(),
                Launcher.COMMAND + " serve " + suite.name(),
                RunOptions.defaults().stepTimeout()));
    }
}
