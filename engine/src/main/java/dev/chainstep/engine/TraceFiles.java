package dev.chainstep.engine;

import dev.chainstep.engine.internal.files.FileJudges;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Jobs on trace files that may be of several systems. */
public final class TraceFiles {
    private TraceFiles() {}

    /** Files as they are; for a folder, the trace files below it, in order. */
    public static List<Path> in(List<Path> filesOrFolders) {
        return FileJudges.traceFilesIn(filesOrFolders);
    }

    /** One result for each system. {@code suites} finds one by name, or throws {@link BadInputException}. */
    public static List<SystemResult> judge(
            FileJob job, List<Path> files, Function<String, Suite<?, ?>> suites, RunOptions options) {
        return FileJudges.run(job, files, suites, options);
    }
}
