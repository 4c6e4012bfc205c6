package dev.chainstep.sut.internal.json;

import static java.util.Objects.requireNonNull;

import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Searches folders that a user names. */
public final class Folders {
    private Folders() {}

    /** The wanted files at any depth, in order. */
    public static List<Path> below(Path folder, Predicate<Path> wanted) {
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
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
