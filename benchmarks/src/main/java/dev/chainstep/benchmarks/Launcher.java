package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.vavr.control.Try;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs {@code ./chainstep}, which must exit with 0. */
final class Launcher {
    static final String COMMAND = "./chainstep";
    private static final String OPTIONS = " --json --out benchmarks/target/chainstep-out";

    /** The summary's first count of steps is that of the whole run. */
    private static final Pattern STEPS = Pattern.compile("\"steps\":(\\d+)");

    private Launcher() {}

    /** Builds it if it is stale, so that no figure includes a build. */
    static void build() {
        run("", "faults update");
    }

    /** The words are split at spaces. Returns all that it printed. */
    @CanIgnoreReturnValue
    static String run(String javaOptions, String words) {
        ProcessBuilder command = new ProcessBuilder(Splitter.on(' ').splitToList(COMMAND + " " + words + OPTIONS))
                .redirectErrorStream(true);
        command.environment().put("JAVA_OPTS", javaOptions);
        return Try.of(() -> {
                    Process process = command.start();
                    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                    checkState(process.waitFor() == 0, "chainstep %s failed: %s", words, output);
                    return output;
                })
                .get();
    }

    /** A run's steps per second of wall time, the JVM's start included. */
    static double stepsPerSecond(String javaOptions, String words) {
        double began = Clock.WALL.now();
        Matcher steps = STEPS.matcher(run(javaOptions, words));
        double seconds = Clock.WALL.now() - began;
        checkState(steps.find(), "chainstep %s printed no summary", words);
        return Long.parseLong(steps.group(1)) / seconds;
    }
}
