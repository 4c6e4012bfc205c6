package dev.chainstep.cli;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.properties.unit.UnitProperty;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Stores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What describes a work unit, on the command line or in a file. */
final class UnitOptions {
    private static final String COMMA = "\\s*,\\s*";

    @Option(names = "--name", paramLabel = "NAME", description = "The unit's name.")
    @Nullable
    String name;

    @Option(names = "--sut", paramLabel = "exec:COMMAND", description = "The process that serves the unit.")
    @Nullable
    String sut;

    @Option(names = "--fixture", paramLabel = "PATH", description = "A JSON file, or a folder of them. Repeatable.")
    List<Path> fixtures = new ArrayList<>();

    @Option(names = "--golden", paramLabel = "PATH", description = "The golden file, or a folder of them.")
    @Nullable
    Path golden;

    @Option(
            names = "--sharded",
            paramLabel = "PATTERN",
            description = "Keys that are sharded, such as 'row/*/{number}' or 'account/{hex}'. Repeatable.")
    List<String> sharded = new ArrayList<>();

    @Option(
            names = "--phases",
            paramLabel = "NAME",
            split = COMMA,
            splitSynopsisLabel = ",",
            description = "The phases of a shard; default load,compute,commitState,commitArchive.")
    private List<String> phases = new ArrayList<>();

    @Option(
            names = "--stores",
            paramLabel = "NAME",
            split = COMMA,
            splitSynopsisLabel = ",",
            description = "Default state,archive.")
    private List<String> stores = new ArrayList<>();

    @Option(names = "--cursor", paramLabel = "KEY", description = "What holds the cursor; default progress/NAME.")
    private @Nullable String cursor;

    @Option(names = "--cursor-store", paramLabel = "NAME", description = "Where that key is; default state.")
    private @Nullable String cursorStore;

    @Option(
            names = "--cursor-fields",
            paramLabel = "FIELD",
            split = COMMA,
            splitSynopsisLabel = ",",
            description = "Its two fields, such as job.next,job.of; default committed,total.")
    private List<String> cursorFields = new ArrayList<>();

    @Option(names = "--keeps-cursor", description = "A complete unit leaves its cursor at the end.")
    private boolean keepsCursor;

    @Option(
            names = "--accumulator",
            paramLabel = "PATTERN",
            description = "Global keys that a shard may write; default any outside the archive. Repeatable.")
    private List<String> accumulators = new ArrayList<>();

    @Option(
            names = "--ignore",
            paramLabel = "PATTERN[=FIELD]",
            description = "Keys, or a field of theirs, that are not compared. Repeatable.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--ignore-store", paramLabel = "NAME", description = "A store that is not compared. Repeatable.")
    private List<String> ignoredStores = new ArrayList<>();

    @Option(names = "--opt-out", paramLabel = "ID=WHY", description = "A property that is not promised. Repeatable.")
    private Map<UnitProperty, String> optOuts = new LinkedHashMap<>();

    @Option(names = "--no-kill", paramLabel = "WHY", description = "Crash the unit without killing its process.")
    private @Nullable String notKilled;

    @Option(
            names = "--crash-at",
            paramLabel = "COUNT",
            split = COMMA,
            splitSynopsisLabel = ",",
            description = "The shard counts at which every crash point is tried; default 1,2,4,8,16.")
    private List<Integer> crashCounts = new ArrayList<>();

    @Option(names = "--exhaustive", description = "Crash at all nine counts, and restart with all nine.")
    private boolean exhaustive;

    @Option(names = "--keep-going", description = "Go on to the last crash point, and report each kind of failure.")
    private boolean keepGoing;

    @Mixin
    private TimeOptions times = new TimeOptions();

    private RunOptions applyTo(RunOptions options) {
        return times.applyTo(keepGoing ? options.keepingGoing() : options);
    }

    /** @throws IllegalArgumentException for a value that declares nothing */
    UnitHarness<Object> harness(String unit, String command, RunOptions options) {
        checkArgument(command.startsWith("exec:"), "a unit is given as --sut 'exec:COMMAND'");
        checkArgument(cursorFields.isEmpty() || cursorFields.size() == 2, "--cursor-fields takes two: COMMITTED,TOTAL");
        UnitHarness<Object> harness = UnitHarness.exec(
                        unit, Layout.of(sharded.toArray(String[]::new)), command.substring("exec:".length()))
                .withOptions(applyTo(options))
                .withCursor(
                        Objects.requireNonNullElse(cursorStore, Stores.STATE),
                        Objects.requireNonNullElse(cursor, "progress/" + unit),
                        cursorFields.isEmpty() ? Cursor::from : this::readCursor);
        harness = phases.isEmpty() ? harness : harness.withPhases(phases.toArray(String[]::new));
        harness = stores.isEmpty() ? harness : harness.withStores(stores.toArray(String[]::new));
        harness = keepsCursor ? harness.keepingCursorWhenDone() : harness;
        harness = accumulators.isEmpty() ? harness : harness.withAccumulators(accumulators.toArray(String[]::new));
        harness = notKilled == null ? harness : harness.withoutKilling(notKilled);
        harness = crashCounts.isEmpty() ? harness : harness.crashingAt(Ints.toArray(crashCounts));
        for (String each : ignored) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(each);
            harness = harness.ignoring(
                    parts.get(0),
                    parts.size() == 1 ? new String[0] : parts.get(1).split(COMMA, -1));
        }
        for (String store : ignoredStores) {
            harness = harness.ignoringStore(store);
        }
        for (Map.Entry<UnitProperty, String> optOut : optOuts.entrySet()) {
            harness = harness.optingOut(optOut.getKey(), optOut.getValue());
        }
        return exhaustive ? harness.exhaustive() : harness;
    }

    /** There is none while its first field is absent or null. */
    private @Nullable Cursor readCursor(Value entity) {
        Value committed = field(entity, cursorFields.get(0));
        return committed instanceof Value.Null
                ? null
                : new Cursor(
                        Math.toIntExact(committed.asLong()),
                        Math.toIntExact(field(entity, cursorFields.get(1)).asLong()));
    }

    private static Value field(Value entity, String path) {
        Value value = entity;
        for (String name : Splitter.on('.').split(path)) {
            value = value instanceof Fields ? value.asObject().getOrDefault(name, Value.Null.NULL) : Value.Null.NULL;
        }
        return value;
    }
}
