package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.sut.json.Json;
import io.vavr.control.Try;
import java.nio.charset.StandardCharsets;

/** Runs {@code ./chainstep}, which must exit with 0. */
final class Launcher {
    static final String COMMAND = "./chainstep";

    private Launcher() {}

    /** Builds it if it is stale, so that no figure includes a build. */
    static void build() {
        run("", "faults update");
    }

    /** The words are split at spaces. Returns the JSON summary. */
    @CanIgnoreReturnValue
    static Value run(String javaOptions, String words) {
        ProcessBuilder command = new ProcessBuilder(Splitter.on(' ').splitToList(COMMAND + " " + words + " --json"))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("JAVA_OPTS", javaOptions);
        return Try.of(() -> {
                    Process process = command.start();
                    String summary = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                    checkState(process.waitFor() == 0, "chainstep %s failed: %s", words, summary);
                    return Json.parse(summary);
                })
                .get();
    }

    /** A run's steps per second of wall time, the JVM's start included. */
    static double stepsPerSecond(String javaOptions, String words) {
        double began = Clock.WALL.now();
        return requireNonNull(run(javaOptions, words).asObject().get("steps")).asLong() / (Clock.WALL.now() - began);
    }
}
