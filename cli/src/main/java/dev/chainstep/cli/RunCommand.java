package dev.chainstep.cli;

import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Generate traces, run them in lockstep, and shrink the first failure.",
        footer = {
            "",
            "Example: chainstep run update --time 30s --sut 'exec:python3 node.py'",
            "         chainstep run --contracts out --deploy Vault"
        })
final class RunCommand implements Callable<Integer> {
    private static final long DEFAULT_TRACES = 2000;
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(8);

    @Parameters(paramLabel = "SYSTEM", description = "The systems to run; all by default.")
    private List<String> systems = new ArrayList<>();

    @Option(names = "--scenario", paramLabel = "NAME", description = "Run this scenario in every trace.")
    private @Nullable String scenario;

    @Option(names = "--keep-going", description = "Go on after a failure, and collect the distinct ones.")
    private boolean keepGoing;

    @Option(names = "--record", paramLabel = "FILE", description = "Write what the SUT did.")
    private @Nullable Path recording;

    @Mixin
    private Plugins plugins = new Plugins();

    @Mixin
    private ContractOptions contracts = new ContractOptions();

    @Mixin
    private SutOptions sut = new SutOptions();

    @Mixin
    private JudgingOptions judging = new JudgingOptions();

    @Mixin
    private SearchOptions search = new SearchOptions();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() {
        RunOptions plain = sut.applyTo(output.options());
        List<Suite<?, ?>> suites = suites();
        RunOptions options =
                search.applyTo(keepGoing ? plain.keepingGoing() : plain, suites.size(), DEFAULT_TRACES, DEFAULT_TIME);
        output.text().println("seed " + options.seed());
        return output.report(options, suites.size(), recording, (recorded, report) -> {
            for (Suite<?, ?> suite : suites) {
                List<String> judged = judging.wordsFor(suite);
                report.accept(
                        suite.narrator(),
                        suite.run(recorded.withReplayCommand(ReplayCommandLine.of(
                                "replay",
                                sut.words(
                                        sut.isBuiltin()
                                                ? suite.parts()
                                                        .subject()
                                                        .faults()
                                                        .asJava()
                                                : List.of()),
                                contracts.words(),
                                plugins.words(),
                                judged))));
            }
        });
    }

    private List<Suite<?, ?>> suites() {
        Offers offers = new Offers();
        List<Suite<?, ?>> suites = new ArrayList<>();
        Optional<Suite<?, ?>> compiled = contracts.suite(sut);
        if (compiled.isPresent() && !systems.isEmpty()) {
            throw new BadInputException("--contracts takes the place of a system; leave out " + systems.get(0));
        }
        for (Suite<?, ?> suite : compiled.isPresent() ? List.of(compiled.get()) : plugins.suites(systems)) {
            boolean hasScenario = scenario == null
                    || !offers.among(
                                    "scenario",
                                    List.of(scenario),
                                    suite.parts()
                                            .generation()
                                            .scenarios()
                                            .map(Scenario::name)
                                            .asJava())
                            .isEmpty();
            // A system that is named must run; of all systems, those run that can.
            if (!systems.isEmpty() || (hasScenario && sut.serves(suite, plugins))) {
                Suite<?, ?> chosen = scenario == null ? suite : suite.onlyScenario(scenario);
                suites.add(sut.applyTo(judging.applyTo(chosen, offers), offers, plugins, search.askedForThreads()));
            }
        }
        offers.refuseUnknown();
        if (suites.isEmpty()) {
            throw new BadInputException("the SUT serves none of the systems: "
                    + String.join(", ", plugins.systems().keySet()));
        }
        return suites;
    }
}
