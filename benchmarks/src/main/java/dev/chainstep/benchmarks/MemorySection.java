package dev.chainstep.benchmarks;

import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SystemResult;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The heap that stays in use while all systems search at once for ten minutes. */
final class MemorySection {
    static final String HEAP = "-Xmx256m";
    private static final int SAMPLES = 60;
    private static final double SECONDS = 600;

    private MemorySection() {}

    static Table measure(Effort effort) throws InterruptedException {
        Progress progress = new Progress();
        RunOptions options =
                Subject.options(1).withTime(effort.seconds(SECONDS)).withProgress(progress);
        List<CompletableFuture<SystemResult>> runs = Subject.all().stream()
                .map(subject -> CompletableFuture.supplyAsync(
                        () -> Subject.check(subject.suite(), options), job -> new Thread(job).start()))
                .toList();
        List<Double> megabytes = new ArrayList<>();
        while (megabytes.size() < SAMPLES && runs.stream().noneMatch(CompletableFuture::isDone)) {
            System.gc();
            megabytes.add(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
            Thread.sleep(effort.seconds(SECONDS / SAMPLES).toMillis());
        }
        runs.forEach(CompletableFuture::join);
        // The traces in hand differ in size, so a single sample says little.
        int fifth = Math.max(1, megabytes.size() / 5);
        double early = Samples.median(megabytes.subList(fifth, 2 * fifth), Double::doubleValue);
        double late =
                Samples.median(megabytes.subList(megabytes.size() - fifth, megabytes.size()), Double::doubleValue);
        Table table = Table.ofFigures();
        table.figure("steps under `" + HEAP + "`", (double) progress.steps());
        table.figure("MB in use after a collection, median of the second fifth of the run", early);
        table.figure("the same, last fifth", late);
        table.atMost("last against second", late / early, 1.2);
        return table;
    }
}
