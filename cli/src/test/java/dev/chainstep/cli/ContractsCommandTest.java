package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractsCommandTest {
    private static final String BUILD = "../sut-adapter-evm/src/test/resources/contracts/output.json";

    @TempDir
    Path folder;

    private String chainstep(int status, String words, Object... more) {
        List<String> arguments = new ArrayList<>(Splitter.on(' ').splitToList(words));
        Stream.of(more).map(Object::toString).forEach(arguments::add);
        arguments.addAll(List.of("--contracts", BUILD));
        StringWriter text = new StringWriter();
        assertThat(Main.run(new PrintWriter(text), new PrintWriter(text), arguments.toArray(String[]::new)))
                .as("%s", text)
                .isEqualTo(status);
        return text.toString();
    }

    private Path saved(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void aFailureOfContractsIsSavedWithItsLinesAndReplayedFromTheSameTarget() throws IOException {
        assertThat(chainstep(1, "run --deploy Capped --set cap_=9 --seed 1 --traces 20 --out", folder))
                .contains(
                        "(amount: 5) by alice",
                        "accepted   Capped.add 100%",
                        "--contracts " + BUILD + " --deploy Capped",
                        "forge:  ");
        assertThat(Files.readString(saved(".lcov")))
                .startsWith("SF:Samples.sol\nDA:")
                .endsWith("end_of_record\n");
        Path trace = saved(".jsonl");
        assertThat(chainstep(1, "replay --deploy Capped --out", folder, trace)).contains("reverted with \"over\"");
        assertThat(chainstep(0, "explain --deploy Capped", trace, "broken")).contains("Capped.add");
        assertThat(chainstep(2, "replay --deploy Bank --out", folder, trace)).contains("the trace is of Capped");
    }

    @Test
    void aReferenceIsAnotherBuild() {
        assertThat(chainstep(
                        0, "run --deploy Samples.sol:Meter --seed 1 --traces 2 --reference", BUILD, "--out", folder))
                .contains("Meter: passed");
    }

    @Test
    void optionsThatDoNotGoTogetherAreRefused() {
        assertThat(chainstep(2, "run")).contains("--deploy NAME");
        assertThat(chainstep(2, "run update --deploy Bank")).contains("leave out update");
        assertThat(chainstep(2, "run --deploy Bank --sut builtin")).contains("take no --sut");
        assertThat(chainstep(2, "run --deploy Capped --set cap_=-1 --out", folder))
                .contains("cap_");
    }
}
