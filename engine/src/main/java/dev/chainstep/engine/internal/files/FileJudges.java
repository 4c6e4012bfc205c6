package dev.chainstep.engine.internal.files;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.blocks.Followers;
import dev.chainstep.engine.internal.run.NeedsBlocks;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.internal.json.Folders;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Does a {@link FileJob} on every trace of some files, which may be of several systems. */
public final class FileJudges {
    private record Kind(String system, @Nullable Following follows) {}

    private FileJudges() {}

    /**
     * One result for each system, and for each way of following its blocks, in the order in which they appear.
     *
     * @param suites finds a system by name, or throws {@link BadInputException}
     */
    public static List<SystemResult> run(
            FileJob job, List<Path> filesOrFolders, Function<String, Suite<?, ?>> suites, RunOptions options) {
        Map<Kind, FileJudge<?, ?>> judges = new LinkedHashMap<>();
        try {
            for (Path file : traceFilesIn(filesOrFolders)) {
                forEachTrace(file, options.progress(), trace -> {
                    Kind kind = new Kind(
                            trace.header().system(), trace.header().support().follows());
                    try {
                        judges.computeIfAbsent(kind, first -> new FileJudge<>(job, partsFor(trace, suites), options))
                                .judge(trace);
                    } catch (BadInputException e) {
                        Support support = NeedsBlocks.behind(e).orElseThrow(() -> e);
                        FileJudge<?, ?> ofBlocks =
                                new FileJudge<>(job, Followers.derive(partsFor(trace, suites), support), options);
                        requireNonNull(judges.put(kind, ofBlocks)).close();
                        ofBlocks.judge(trace);
                    }
                });
            }
            return judges.values().stream().map(FileJudge::result).toList();
        } finally {
            judges.values().forEach(FileJudge::close);
        }
    }

    private static Blueprint<?, ?> partsFor(FileTrace trace, Function<String, Suite<?, ?>> suites) {
        Suite<?, ?> suite = trace.suite(suites);
        return (trace.header().support().follows() == null ? suite : suite.withBlocks()).parts();
    }

    /** The visitor must read each trace to its end. */
    public static void forEachTrace(Path file, Progress progress, Consumer<FileTrace> visitor) {
        try (TraceReader reader = TraceReader.open(file)) {
            try {
                int number = 0;
                for (TraceHeader header = reader.nextHeader();
                        header != null && !progress.isStopped();
                        header = reader.nextHeader()) {
                    visitor.accept(new FileTrace(file, reader, header, ++number));
                }
            } catch (OutOfMemoryError e) {
                throw reader.error(FileTrace.TOO_LONG);
            }
        }
    }

    /** Files as they are; for a folder, the {@code .jsonl} and {@code .jsonl.gz} files below it, in order. */
    public static List<Path> traceFilesIn(List<Path> filesOrFolders) {
        List<Path> files = new ArrayList<>();
        for (Path given : filesOrFolders) {
            List<Path> found = Files.isDirectory(given)
                    ? Folders.below(given, file -> file.toString().matches("(?is).*\\.jsonl(\\.gz)?"))
                    : List.of(given);
            if (found.isEmpty()) {
                throw new BadInputException(given + ": the folder has no .jsonl or .jsonl.gz file");
            }
            files.addAll(found);
        }
        return files;
    }
}
