package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
        List<Path> traces = below(folder, file -> file.toString().matches("(?is).*\\.jsonl(\\.gz)?"));
        if (traces.isEmpty()) {
            throw new BadInputException(folder + ": the folder has no .jsonl or .jsonl.gz file");
        }
        return traces;
    }

    /** The wanted files at any depth, in order. */
    public static List<Path> below(Path folder, Predicate<Path> wanted) {
        try (Stream<Path> all = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(file -> !Files.isDirectory(file) && wanted.test(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(e), e);
        } catch (UncheckedIOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(requireNonNull(e.getCause())), e);
        }
    }
}
