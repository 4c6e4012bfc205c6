package dev.chainstep.properties.unit;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A new folder for a unit's files, which is removed afterwards. */
record Scratch(Path folder) implements AutoCloseable {
    static Scratch under(Path parent) {
        try {
            return new Scratch(Files.createTempDirectory(Files.createDirectories(parent), "chainstep-unit")
                    .toAbsolutePath());
        } catch (IOException e) {
            throw new NoVerdictException(parent + ": " + FileErrors.explain(e), e);
        }
    }

    @Override
    public void close() {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException stillInUse) {
            // No verdict depends on it.
        }
    }
}
