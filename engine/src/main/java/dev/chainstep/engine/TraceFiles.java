package dev.chainstep.engine;

import dev.chainstep.engine.internal.explain.Explainer;
import dev.chainstep.engine.internal.files.FileJudges;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Names;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges and explains trace files, which may be of several systems. */
public final class TraceFiles {
    private TraceFiles() {}

    /** Files as they are; for a folder, the trace files below it, in order. */
    public static List<Path> in(List<Path> filesOrFolders) {
        return FileJudges.traceFilesIn(filesOrFolders);
    }

    /** One result for each system. {@code suites} finds one by name, or throws a {@code BadInputException}. */
    public static List<SystemResult> judge(
            FileJob job, List<Path> files, Function<String, Suite<?, ?>> suites, RunOptions options) {
        return FileJudges.run(job, files, suites, options);
    }

    /**
     * Tells when, why and how keys went through their states.
     *
     * @param trace the name of the only trace to explain; null for all
     * @param key a key or a pattern; null for the main keys that change
     * @param suites finds a system by name
     * @throws dev.chainstep.sut.BadInputException if there is nothing to explain
     */
    public static void explain(
            Path file,
            @Nullable String trace,
            @Nullable String key,
            Function<String, Suite<?, ?>> suites,
            PrintWriter out) {
        Explainer.explain(file, trace, key, suites, out);
    }

    /**
     * The source of a JUnit test that replays the first trace of a file.
     *
     * @param expression the Java that gives the suite with its SUT, such as {@code "MyTest.SUITE"}
     */
    public static String asJUnitTest(Path file, Suite<?, ?> suite, String expression) {
        return asJUnitTest(
                file, null, system -> Names.find("system", system, List.of(suite), Suite::name), system -> expression);
    }

    /** For the trace of a name, or else the first. Both functions take the name of a system. */
    public static String asJUnitTest(
            Path file,
            @Nullable String trace,
            Function<String, Suite<?, ?>> suites,
            Function<String, String> expressions) {
        return Explainer.asJUnitTest(file, trace, suites, expressions);
    }
}
