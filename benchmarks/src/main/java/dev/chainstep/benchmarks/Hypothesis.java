package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The peer that is written in Python. */
final class Hypothesis {
    private static final String INSTALL_AND_RUN =
            "python3 -m venv \"$0\" && \"$0\"/bin/pip -q install hypothesis==6.170.1 && \"$0\"/bin/python -B \"$@\"";

    private Hypothesis() {}

    /** Installs it under {@code benchmarks/target}, and gives what a script prints. */
    static String run(Path script, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "bash",
                "-c",
                INSTALL_AND_RUN,
                "hypothesis-venv",
                script.toAbsolutePath().toString()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Process process = new ProcessBuilder(command)
                .directory(Path.of("benchmarks/target").toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        checkState(process.waitFor() == 0, "Hypothesis failed: %s", output);
        return output;
    }
}
