package dev.chainstep.properties.unit;

import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.internal.json.AtomicFile;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.StoresFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** B1: the stores after a clean run, as a file has them. */
final class GoldenFile {
    private static final String SWITCH = "chainstep.golden";

    private final Settings settings;
    private final Path file;
    private final boolean update;

    GoldenFile(Settings settings, Path file) {
        this.settings = settings;
        this.file = file;
        String request = System.getProperty(SWITCH);
        if (request != null && !request.equals("update")) {
            throw new BadInputException(SWITCH + ": " + Names.unknown("request", request, List.of("update")));
        }
        update = request != null || settings.updatesGolden;
    }

    @Nullable
    Violation judge(Examination examination, Tally tally) {
        if (!examination.violations().isEmpty() && (update || tally.judged.isEmpty())) {
            tally.golden = new Tally.Line(
                    Verdict.NOT_CHECKED, "another failure came first" + (update ? "; not rewritten" : ""));
            return null;
        }
        String files = file + (tally.fixtures > 1 ? ", and " + (tally.fixtures - 1) + " more" : "");
        if (update) {
            write(examination.cleanStores());
            tally.golden = new Tally.Line(Verdict.NOT_CHECKED, "wrote " + files);
            return null;
        }
        tally.golden = new Tally.Line(Verdict.HELD, files);
        return compare(examination.cleanStores());
    }

    private @Nullable Violation compare(Snapshot found) {
        History history = History.clean(Examination.USUAL_SHARDS);
        String how = settings.options.replayCommand().isPresent() ? "--update-golden" : "-D" + SWITCH + "=update";
        if (Files.notExists(file)) {
            return Violation.of(
                    UnitProperty.B1, "missing", history, "there is no golden file " + file + "; write it with " + how);
        }
        Fixture recorded = Fixture.read(file);
        MemoryStores expected = settings.newMemoryStores();
        try {
            recorded.loadInto(expected);
        } catch (BadInputException | IllegalArgumentException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
        List<Difference> differences = settings.mask.differences(expected.snapshot(), found);
        String where = history + " differs from " + file + " (if that is intended, rewrite it with " + how + ")";
        return differences.isEmpty()
                ? null
                : Violation.differing(UnitProperty.B1, history, where, "golden", "now", differences);
    }

    private void write(Snapshot found) {
        try {
            AtomicFile.write(file, StoresFile.write(settings.mask.apply(found)));
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        }
    }
}
