package dev.chainstep.sut.evm.contracts;

import dev.chainstep.properties.RunOptions;
import java.nio.file.Path;

/** The contracts of these tests. To build them anew: {@code solc --standard-json input.json >output.json}. */
final class Samples {
    static final Path FOLDER = Path.of("src/test/resources/contracts");
    static final Path BUILD = FOLDER.resolve("output.json");
    static final RunOptions BRIEFLY = RunOptions.defaults()
            .withSeed(1)
            .withThreads(1)
            .withTraces(3)
            .withExplore(20)
            .withoutSaving();
    static final RunOptions SEARCHING = BRIEFLY.withTraces(200).withExplore(200);

    private Samples() {}

    static Contracts named(String name) {
        return Contracts.of(BUILD, name);
    }
}
