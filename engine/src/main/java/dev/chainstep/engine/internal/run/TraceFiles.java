package dev.chainstep.engine.internal.run;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the trace files that a user means. */
public final class TraceFiles {
    private TraceFiles() {}

    /** Files as they are; for a folder, the {@code .jsonl} and {@code .jsonl.gz} files below it, in order. */
    public static List<Path> in(List<Path> filesOrFolders) {
        List<Path> files = new ArrayList<>();
        for (Path given : filesOrFolders) {
            files.addAll(Files.isDirectory(given) ? below(given) : List.of(given));
        }
        return files;
    }

    private static List<Path> below(Path folder) {
        List<Path> traces = Folders.below(folder, file -> file.toString().matches("(?is).*\\.jsonl(\\.gz)?"));
        if (traces.isEmpty()) {
            throw new BadInputException(folder + ": the folder has no .jsonl or .jsonl.gz file");
        }
        return traces;
    }
}
