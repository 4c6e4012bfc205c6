package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import dev.chainstep.model.Model;
import dev.chainstep.model.Value;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.TraceWriter;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file of one failure. It takes a name that no other file has, and is replaced whole as the failure shrinks. */
final class FailureFile {
    private static final CharMatcher SAFE =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));
    private static final int LONGEST_PART = 40;

    private final Model<?, ?> model;
    private final Optional<Path> folder;
    private final String trace;
    private final long seed;
    private @Nullable Path file;
    private @Nullable String problem;

    FailureFile(Model<?, ?> model, RunOptions options, String trace) {
        this.model = model;
        this.trace = trace;
        folder = options.out();
        seed = options.seed();
    }

    /** Deletes the file of a finding that turned out to be the same as another. */
    static void discard(Finding finding) {
        if (finding.file() != null) {
            boolean unused = finding.file().toFile().delete();
        }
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

    void save(Execution<?> execution) {
        if (folder.isEmpty()) {
            return;
        }
        Failure failure = requireNonNull(execution.failure());
        Value meta = Value.object(ImmutableMap.of(
                "seed",
                Value.from(seed),
                "property",
                Value.of(failure.property()),
                "step",
                Value.of(failure.step()),
                "message",
                Value.of(failure.message())));
        List<Value> lines = Recordings.lines(model, execution, ScenarioName.of(execution.testCase(), trace), meta)
                .toList();
        String stem = safe(model.name()) + "-" + safe(failure.property()) + "-";
        try (TraceWriter writer = new TraceWriter(folder.get().resolve(stem))) {
            for (Value line : lines) {
                writer.write(line);
            }
            Path earlier = file;
            file = earlier != null && isNamed(stem) ? earlier : reserve(stem);
            writer.commitAs(file);
            if (earlier != null && !earlier.equals(file)) {
                Files.delete(earlier);
            }
            problem = null;
        } catch (IOException e) {
            problem = "cannot write to " + folder.get() + ": " + FileErrors.explain(e);
        }
    }

    private boolean isNamed(String stem) {
        return requireNonNull(file).getFileName().toString().startsWith(stem);
    }

    private Path reserve(String stem) throws IOException {
        for (int attempt = 0; ; attempt++) {
            String tag = Hashing.murmur3_128()
                    .hashUnencodedChars(trace + attempt)
                    .toString()
                    .substring(0, 4 + attempt / 1000);
            try {
                return Files.createFile(folder.orElseThrow().resolve(stem + tag + ".jsonl"));
            } catch (FileAlreadyExistsException taken) {
                // An earlier failure, or another run's: try the next name.
            }
        }
    }

    private static String safe(String part) {
        return Ascii.truncate(SAFE.negate().trimAndCollapseFrom(part, '-'), LONGEST_PART, "");
    }
}
