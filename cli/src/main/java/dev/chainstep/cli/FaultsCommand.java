package dev.chainstep.cli;

import com.google.common.collect.Lists;
import dev.chainstep.engine.RunReport;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
        RunReport report = output.newReport(options);
        if (!hunt) {
            targets.forEach(target -> output.text().print(report.addFault(target.suite.name(), target.fault)));
            output.printJson(report::faultsJson);
            return ExitStatus.PASSED;
        } else if (targets.isEmpty()) {
            throw new NoVerdictException("there are no seeded faults to hunt");
        }
        output.text().println("seed " + options.seed());
        return output.stoppable(options, targets.size(), () -> {
            targets.forEach(target -> output.tell(hunt(target, options, report)));
            return output.conclude(options, report, report::faultsJson);
        });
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

    private String hunt(Target target, RunOptions options, RunReport report) {
        double before = CpuTime.seconds();
        String fault = target.fault.name();
        SystemResult result = sut.withFault(target.suite, fault, plugins, search.askedForThreads())
                .run(options.withReplayCommand(ReplayCommandLine.of(
                        "replay", sut.words(List.of(fault)), plugins.words(), judging.wordsFor(target.suite))));
        return report.addHunt(target.suite.narrator(), result, target.fault, CpuTime.seconds() - before);
    }
}
