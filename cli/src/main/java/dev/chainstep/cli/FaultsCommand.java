package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.report.SystemReport;
import dev.chainstep.engine.internal.report.TraceViews;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "faults",
        description = "List the seeded faults of the built-in nodes, or search for each.",
        footer = {"", "Example: chainstep faults update --hunt --seed 1"})
final class FaultsCommand implements Callable<Integer> {
    private static final long DEFAULT_TRACES = 50_000;
    private static final Duration DEFAULT_TIME = Duration.ofMinutes(2);

    @Parameters(paramLabel = "SYSTEM", description = "All by default.")
    private List<String> systems = new ArrayList<>();

    @Option(
            names = "--hunt",
            description = "Search for each fault, with the whole budget, and shrink it. Exits 1 if one is not found.")
    private boolean hunt;

    @Mixin
    private Plugins plugins = new Plugins();

    @Mixin
    private SutOptions sut = new SutOptions();

    @Mixin
    private JudgingOptions judging = new JudgingOptions();

    @Mixin
    private SearchOptions search = new SearchOptions();

    @Mixin
    private Output output = new Output();

    private record Target(Suite<?, ?> suite, BuiltinNode.SeededFault fault) {}

    @Override
    public Integer call() {
        RunOptions options = search.applyTo(sut.applyTo(output.options()), 1, DEFAULT_TRACES, DEFAULT_TIME);
        List<Target> targets = targets();
        if (hunt && targets.isEmpty()) {
            throw new NoVerdictException("there are no seeded faults to hunt");
        } else if (!hunt) {
            List<Summaries.Hunt> faults =
                    Lists.transform(targets, target -> new Summaries.Hunt(target.suite.name(), target.fault, null, 0));
            faults.forEach(fault -> output.text().print(line(fault)));
            if (output.json) {
                output.stdout().println(Summaries.ofFaults(options.seed(), faults, null));
            }
            return ExitStatus.PASSED;
        }
        output.text().println("seed " + options.seed());
        return output.stoppable(options, targets.size(), () -> {
            List<Summaries.Hunt> hunts = new ArrayList<>();
            TraceViews views = new TraceViews();
            for (Target target : targets) {
                Summaries.Hunt done = hunt(target, options, views);
                hunts.add(done);
                output.tell(
                        done.finding().isPresent()
                                ? line(done)
                                : output.palette()
                                        .heading(requireNonNull(done.result()).verdict(), line(done)));
            }
            return output.conclude(
                    options,
                    hunts.stream().map(each -> requireNonNull(each.result())).toList(),
                    (report, page) -> Summaries.ofFaults(options.seed(), hunts, page));
        });
    }

    private static String line(Summaries.Hunt hunt) {
        return String.format(
                Locale.ROOT, "%-9s %-32s %s\n", hunt.system(), hunt.fault().name(), describe(hunt));
    }

    private List<Target> targets() {
        Offers offers = new Offers();
        List<Target> targets = new ArrayList<>();
        for (Suite<?, ?> suite : plugins.suites(systems)) {
            List<String> chosen =
                    offers.among("fault", sut.faults, Lists.transform(suite.faults(), BuiltinNode.SeededFault::name));
            Suite<?, ?> judged = judging.applyTo(suite, offers);
            suite.faults().stream()
                    .filter(fault -> sut.faults.isEmpty() || chosen.contains(fault.name()))
                    .forEach(fault -> targets.add(new Target(judged, fault)));
        }
        offers.refuseUnknown();
        return targets;
    }

    private Summaries.Hunt hunt(Target target, RunOptions options, TraceViews views) {
        double before = CpuTime.seconds();
        String fault = target.fault.name();
        SystemResult result = sut.withFault(target.suite, fault, plugins, search.askedForThreads())
                .run(options.withReplayCommand(ReplayCommandLine.of(
                        "replay", sut.words(List.of(fault)), plugins.words(), judging.wordsFor(target.suite))));
        double cpuSeconds = CpuTime.seconds() - before;
        return new Summaries.Hunt(result.system(), target.fault, SystemReport.of(result, fault, views), cpuSeconds);
    }

    private static String describe(Summaries.Hunt hunt) {
        SystemReport result = hunt.result();
        if (result == null) {
            return hunt.fault().description();
        }
        return Printable.line(hunt.finding()
                .map(found -> String.format(
                        Locale.ROOT,
                        "%-6s after %,9d steps, shrunk to %3d, %5.2f CPU s  %s",
                        found.property(),
                        found.foundAfterSteps(),
                        found.length(),
                        hunt.cpuSeconds(),
                        Objects.toString(found.file(), "")))
                .orElse(
                        result.noVerdict().isEmpty()
                                ? "NOT FOUND in "
                                        + Printable.count(result.reached().steps(), "step")
                                : "NO VERDICT: "
                                        + String.join("; ", result.noVerdict()).replaceAll("\\s*\n\\s*", " ")));
    }
}
