package dev.chainstep.cli;

import dev.chainstep.properties.Suite;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.evm.contracts.Contracts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put compiled contracts in the place of a system and its SUT. */
final class ContractOptions {
    @Option(
            names = "--contracts",
            paramLabel = "PATH",
            description = "Test contracts: Foundry's out, Hardhat's artifacts, or solc's standard JSON output.")
    private @Nullable Path build;

    @Option(
            names = "--deploy",
            paramLabel = "NAME",
            description = "The contract to deploy and test, with all that it creates.")
    private @Nullable String contract;

    @Option(
            names = "--exclude",
            paramLabel = "NAME",
            description = "Leave out a sender, a contract or a function. Repeatable.")
    private List<String> excluded = new ArrayList<>();

    private @Nullable Suite<?, ?> suite;

    /** Empty if no contracts are named. A reference is then another build. */
    Optional<Suite<?, ?>> suite(SutOptions sut) {
        if (build == null && contract == null && excluded.isEmpty()) {
            return Optional.empty();
        } else if (build == null || contract == null) {
            throw new BadInputException("contracts need both --contracts PATH and --deploy NAME");
        } else if (sut.isNamed()) {
            throw new BadInputException("--contracts run on the embedded EVM, and take no --sut");
        }
        if (suite == null) {
            String name = contract;
            Contracts contracts = Contracts.of(build, name).excluding(excluded.toArray(String[]::new));
            suite = sut.takeReference()
                    .map(path -> contracts.withReference(Contracts.of(Path.of(path), name)))
                    .orElse(contracts)
                    .suite();
        }
        return Optional.of(suite);
    }

    /** The system that a file names. */
    Suite<?, ?> suiteFor(String system, SutOptions sut, Plugins plugins) {
        Suite<?, ?> chosen = suite(sut).orElseGet(() -> plugins.suite(system));
        if (!chosen.name().equals(system)) {
            throw new BadInputException("the trace is of " + system + ", but --deploy names " + chosen.name());
        }
        return chosen;
    }

    /** The options that give another command the same contracts. */
    List<String> words() {
        return build == null || contract == null
                ? List.of()
                : List.of("--contracts", build.toString(), "--deploy", contract);
    }
}
