package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Evidence;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Does a {@link FileJob} on every trace of some files, which may be of several systems. */
public final class FileRun {
    private FileRun() {}

    /**
     * One result for each system, in the order in which they appear.
     *
     * @param suites finds a system by name, or throws {@link BadInputException}
     */
    public static List<SystemResult> run(
            FileJob job, List<Path> filesOrFolders, Function<String, Suite<?, ?>> suites, RunOptions options) {
        Map<String, FileJudge<?, ?>> judges = new LinkedHashMap<>();
        try {
            for (Path file : TraceFiles.in(filesOrFolders)) {
                try (TraceReader reader = TraceReader.open(file)) {
                    int number = 0;
                    for (TraceHeader header = reader.nextHeader();
                            header != null && !options.progress().isStopped();
                            header = reader.nextHeader()) {
                        judges.computeIfAbsent(
                                        header.system(),
                                        system -> new FileJudge<>(
                                                job,
                                                find(suites, system, reader).parts(),
                                                options))
                                .judge(file, reader, header, ++number);
                    }
                }
            }
            return judges.values().stream().map(FileJudge::result).toList();
        } finally {
            judges.values().forEach(FileJudge::close);
        }
    }

    /** The branch of each trace in a file, for {@code explain}: a recording as it stands, a script as the SUT runs it. */
    public static void forEachBranch(
            Path file, Function<String, Suite<?, ?>> suites, BiConsumer<String, Evidence> visitor) {
        try (TraceReader reader = TraceReader.open(file)) {
            int number = 0;
            for (TraceHeader header = reader.nextHeader(); header != null; header = reader.nextHeader()) {
                visitor.accept(
                        FileJudge.nameOf(header, ++number),
                        BranchReader.read(find(suites, header.system(), reader).parts(), header, reader));
            }
        }
    }

    private static Suite<?, ?> find(Function<String, Suite<?, ?>> suites, String system, TraceReader reader) {
        try {
            return suites.apply(system);
        } catch (BadInputException e) {
            throw reader.error(String.valueOf(e.getMessage()));
        }
    }
}
