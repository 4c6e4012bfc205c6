package dev.chainstep.engine.internal.report;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.Folders;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The file that a run leaves for {@code chainstep report}: a {@link Report} in JSON, with a version. */
public final class StoredReport {
    static final int VERSION = 1;
    static final String SUFFIX = ".run.json";
    private static final String VERSION_FIELD = "chainstepRun";

    private StoredReport() {}

    static String write(Value report) {
        return JsonText.write(Value.object(ImmutableMap.<String, Value>builder()
                        .put(VERSION_FIELD, Value.of(VERSION))
                        .putAll(report.asObject())
                        .buildOrThrow()))
                + "\n";
    }

    /** The stored runs in a folder and below it, in order; or the file itself. */
    static List<Path> in(Path folder) {
        return Folders.below(
                folder, file -> file.equals(folder) || file.toString().endsWith(SUFFIX));
    }

    static Report read(Path file) {
        try {
            Value stored = JsonText.parse(Files.readAllBytes(file));
            Map<String, Value> fields = new LinkedHashMap<>(stored.asObject());
            Value version = fields.remove(VERSION_FIELD);
            checkArgument(version != null, "not a stored run: \"%s\" is missing", VERSION_FIELD);
            checkArgument(
                    version.equals(Value.of(VERSION)),
                    "the run is stored in version %s, and this Chainstep reads version %s",
                    version,
                    VERSION);
            Report report = RecordForm.read(Report.class, Value.object(fields));
            checkArgument(report.runs().size() == 1, "it must hold exactly one run");
            return report;
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }
}
