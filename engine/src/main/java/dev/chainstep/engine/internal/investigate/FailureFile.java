package dev.chainstep.engine.internal.investigate;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.chainstep.sut.internal.json.AtomicFile;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file of one failure. It takes a name that no other file has, and is replaced whole as the failure shrinks. */
final class FailureFile {
    private static final CharMatcher SAFE =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));
    private static final int LONGEST_PART = 40;

    private final Optional<Path> folder;
    private final String system;
    private final String suffix;
    private final String identity;
    private @Nullable Path file;
    private @Nullable String problem;

    /** The name ends in a digest of {@code identity}. */
    FailureFile(Optional<Path> folder, String system, String suffix, String identity) {
        this.folder = folder;
        this.system = system;
        this.suffix = suffix;
        this.identity = identity;
    }

    /** Null if nothing is saved, or the latest version is not. */
    @Nullable
    Path path() {
        return problem == null ? file : null;
    }

    @Nullable
    String problem() {
        return problem;
    }

    void save(String property, Supplier<String> text) {
        if (folder.isEmpty()) {
            return;
        }
        String stem = safe(system) + "-" + safe(property) + "-";
        Path earlier = file;
        try (AtomicFile draft = new AtomicFile(folder.get().resolve(stem))) {
            // The name is taken only once the text is safely written, so that a full disk leaves no empty file.
            Files.write(draft.draft(), text.get().getBytes(StandardCharsets.UTF_8));
            file = earlier != null && earlier.getFileName().toString().startsWith(stem) ? earlier : reserve(stem);
            draft.commitAs(file);
            if (earlier != null && !earlier.equals(file)) {
                Files.delete(earlier);
            }
            problem = null;
        } catch (IOException e) {
            problem = "cannot write to " + folder.get() + ": " + FileErrors.explain(e);
        }
    }

    void delete() {
        boolean unused = file != null && file.toFile().delete();
    }

    private Path reserve(String stem) throws IOException {
        for (int attempt = 0; ; attempt++) {
            String tag = Hashing.murmur3_128()
                    .hashUnencodedChars(identity + attempt)
                    .toString()
                    .substring(0, 4 + attempt / 1000);
            try {
                return Files.createFile(folder.orElseThrow().resolve(stem + tag + suffix));
            } catch (FileAlreadyExistsException taken) {
                // An earlier failure, or another run's: try the next name.
            }
        }
    }

    private static String safe(String part) {
        return Ascii.truncate(SAFE.negate().trimAndCollapseFrom(part, '-'), LONGEST_PART, "");
    }
}
