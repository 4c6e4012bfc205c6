package dev.chainstep.properties.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.internal.process.CommandWords;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.sessions.JqwikSession;
import net.jqwik.engine.execution.lifecycle.CurrentTestDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Checks a work unit against the {@link UnitProperty properties} that need no model. It is an immutable value: each
 * declaration returns a new harness.
 *
 * @param <F> what a fixture is
 */
public final class UnitHarness<F> {
    private final Settings settings;
    private final Function<F, Sample> samples;

    private UnitHarness(Settings settings, Function<F, Sample> samples) {
        this.settings = settings;
        this.samples = samples;
    }

    /** A unit in this JVM, whose cursor is {@code progress/<name>} unless it declares another. */
    public static UnitHarness<Fixture> of(String name, Layout layout, WorkUnit.Factory units) {
        return of(name, layout, fixture -> fixture, fixture -> units);
    }

    /** The same with fixtures of any type, which say what the stores hold and how to make the unit. */
    public static <F> UnitHarness<F> of(
            String name, Layout layout, Function<F, Fixture> stores, Function<F, WorkUnit.Factory> units) {
        return new UnitHarness<>(
                new Settings(name, layout, List.of()),
                fixture -> new Sample(
                        stores.apply(fixture).toValue(),
                        (settings, json) -> new LocalRig(settings, Fixture.from(json), units.apply(fixture))));
    }

    /**
     * A unit in a process that is started without a shell, on its own stores. A fixture is a {@link Fixture}, or
     * anything that {@link Value#from} takes.
     */
    public static UnitHarness<Object> exec(String name, Layout layout, String command) {
        return exec(name, layout, CommandWords.split(command));
    }

    public static UnitHarness<Object> exec(String name, Layout layout, List<String> command) {
        List<String> words = List.copyOf(command);
        checkArgument(!words.isEmpty(), "the command is empty");
        return new UnitHarness<>(
                new Settings(name, layout, words),
                fixture -> new Sample(
                        fixture instanceof Fixture stores ? stores.toValue() : Value.from(fixture), ProcessRig::new));
    }

    /** All the phases that run for each shard, in order. */
    public UnitHarness<F> withPhases(String... perShard) {
        ImmutableList<String> phases = distinct("phases", perShard);
        checkArgument(
                !phases.contains(Phases.INITIALIZE) && !phases.contains(Phases.FINALIZE),
                "list only the phases of a shard: initialize and finalize always run, once");
        return with(copy -> copy.phases = phases);
    }

    /** All the unit's stores, in place of {@code state} and {@code archive}. */
    public UnitHarness<F> withStores(String... names) {
        return with(copy -> copy.stores = distinct("stores", names));
    }

    /** The entity of the state store that holds the cursor, and how to read it; the reader gives null for none. */
    public UnitHarness<F> withCursor(String key, Function<Value, @Nullable Cursor> reader) {
        return withCursor(Stores.STATE, key, reader);
    }

    public UnitHarness<F> withCursor(String store, String key, Function<Value, @Nullable Cursor> reader) {
        return with(copy -> {
            copy.cursorKey = Key.of(key);
            copy.cursor = Settings.cursorAt(store, copy.cursorKey, reader);
        });
    }

    /** How to read the cursor from any store; the reader gives null for none. */
    public UnitHarness<F> withCursor(Function<Snapshot, @Nullable Cursor> reader) {
        return with(copy -> copy.cursor = reader);
    }

    /** Lets a complete unit leave its cursor at the end. It holds the count, so it needs {@link #ignoring} too. */
    public UnitHarness<F> keepingCursorWhenDone() {
        return with(copy -> copy.keepsCursor = true);
    }

    /** The only global keys, beside the cursor, that a shard may write. Without this, any outside the archive. */
    public UnitHarness<F> withAccumulators(String... patterns) {
        return with(copy -> copy.accumulators =
                Optional.of(Stream.of(patterns).map(KeyPattern::of).toList()));
    }

    /** Does not compare these fields, such as {@code "meta.writtenAt"}, of matching keys; with no field, the keys. */
    public UnitHarness<F> ignoring(String keyPattern, String... fields) {
        return with(copy -> {
            if (fields.length == 0) {
                copy.mask = copy.mask.with(keyPattern, List.of());
            }
            for (String field : fields) {
                copy.mask = copy.mask.with(keyPattern, Splitter.on('.').splitToList(field));
            }
        });
    }

    /** Does not compare a store, such as a write-ahead log. Its commits are still crash points. */
    public UnitHarness<F> ignoringStore(String name) {
        return with(copy -> copy.mask = copy.mask.withStore(name));
    }

    /** Does not check a property. Every summary says so, with the reason. */
    public UnitHarness<F> optingOut(UnitProperty property, String reason) {
        return with(copy -> copy.optOuts = copy.optOuts.put(property, reason));
    }

    /** Tries every crash point at these shard counts and no others. */
    public UnitHarness<F> crashingAt(int... shardCounts) {
        checkArgument(shardCounts.length > 0, "give at least one shard count");
        IntStream.of(shardCounts).forEach(Shard::checkCount);
        return with(copy -> copy.crashCounts = Optional.of(
                IntStream.of(shardCounts).sorted().distinct().boxed().toList()));
    }

    /** Crashes every fixture at all nine counts, or those of {@link #crashingAt}, and restarts with all nine. */
    public UnitHarness<F> exhaustive() {
        return with(copy -> copy.exhaustive = true);
    }

    /** Hands a unit in this JVM stores on SQLite, in a new folder under this one that is removed afterwards. */
    public UnitHarness<F> onSqlite(Path folder) {
        return with(copy -> copy.sqliteFolder = Optional.of(folder));
    }

    /** Crashes a process by asking it to discard its unit, which leaves its memory. Every summary says so, and why. */
    public UnitHarness<F> withoutKilling(String reason) {
        return with(copy -> copy.notKilled = Optional.of(reason));
    }

    /** The working directory of a process. */
    public UnitHarness<F> runningIn(Path directory) {
        return with(copy -> copy.directory = directory);
    }

    /** Writes golden files if all else holds, as {@code -Dchainstep.golden=update} does. */
    public UnitHarness<F> updatingGolden() {
        return with(copy -> copy.updatesGolden = true);
    }

    /** The seed, the timeout, the time to shrink and the output, all at once. */
    public UnitHarness<F> withOptions(RunOptions options) {
        return with(copy -> copy.options = options);
    }

    /** By default the system property {@code chainstep.seed}, or else a random one. */
    public UnitHarness<F> withSeed(long seed) {
        return withOptions(settings.options.withSeed(seed));
    }

    /** How many fixtures are generated: by default 100 in memory, and otherwise 10. */
    public UnitHarness<F> withTries(int fixtures) {
        checkArgument(fixtures > 0, "tries must be 1 or more");
        return with(copy -> copy.tries = OptionalInt.of(fixtures));
    }

    /** When a phase counts as hung; 10 s by default. */
    public UnitHarness<F> withPhaseTimeout(Duration timeout) {
        return withOptions(settings.options.withStepTimeout(timeout));
    }

    public UnitHarness<F> withShrinkTime(Duration budget) {
        return withOptions(settings.options.withShrinkTime(budget));
    }

    /** Where the fixtures of failures are saved; {@code chainstep-out} by default. */
    public UnitHarness<F> withOut(Path folder) {
        return withOptions(settings.options.withOut(folder));
    }

    public UnitHarness<F> withoutSaving() {
        return withOptions(settings.options.withoutSaving());
    }

    /** Takes the summary of a check that held; standard output by default. */
    public UnitHarness<F> printingTo(Consumer<String> printer) {
        return with(copy -> copy.printer = printer);
    }

    /** Checks all but B1, and throws as {@link UnitSummary#assertHeld} does. */
    @CanIgnoreReturnValue
    public UnitSummary check(F fixture) {
        return held(run(fixture));
    }

    /** Checks B1 too. {@code -Dchainstep.golden=update} writes the file, if all else holds. */
    @CanIgnoreReturnValue
    public UnitSummary check(F fixture, Path goldenFile) {
        return held(run(fixture, goldenFile));
    }

    /** Checks generated fixtures. */
    @CanIgnoreReturnValue
    public UnitSummary checkAll(Arbitrary<? extends F> fixtures) {
        return held(runAll(fixtures));
    }

    /** As {@link #check(Object)}, but leaves the verdicts to the caller. */
    public UnitSummary run(F fixture) {
        return inquire(inquiry -> inquiry.given(List.of(new Given("the given fixture", samples.apply(fixture), null))));
    }

    public UnitSummary run(F fixture, Path goldenFile) {
        return inquire(
                inquiry -> inquiry.given(List.of(new Given("the given fixture", samples.apply(fixture), goldenFile))));
    }

    /**
     * For a process: checks the fixtures in JSON files, or in folders of them.
     *
     * @param golden the golden file of one fixture, or a folder that has one under each fixture's name
     */
    public UnitSummary runFiles(List<Path> fixtures, @Nullable Path golden) {
        checkArgument(!settings.canRewind(), "a unit in this JVM takes its fixtures as values");
        return inquire(inquiry -> inquiry.given(Given.inFiles(fixtures, golden)));
    }

    public UnitSummary runAll(Arbitrary<? extends F> fixtures) {
        return inJqwik(() -> inquire(inquiry -> inquiry.generated(fixtures.map(samples))));
    }

    /** Sessions share a store that is not thread-safe, and jqwik guards them with this lock. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    private static UnitSummary inJqwik(Supplier<UnitSummary> search) {
        if (!CurrentTestDescriptor.isEmpty()) {
            return search.get();
        }
        synchronized (JqwikSession.class) {
            JqwikSession.start();
            try {
                return search.get();
            } finally {
                JqwikSession.finish();
            }
        }
    }

    private UnitSummary inquire(Consumer<Inquiry> search) {
        for (String store : settings.mask.stores()) {
            if (!settings.stores.contains(store)) {
                throw new BadInputException(Names.unknown("store", store, settings.stores));
            }
        }
        return Inquiry.of(settings, search);
    }

    private UnitSummary held(UnitSummary summary) {
        summary.assertHeld();
        settings.printer.accept(summary.toString());
        return summary;
    }

    private static ImmutableList<String> distinct(String what, String... names) {
        ImmutableList<String> list = ImmutableSet.copyOf(names).asList();
        checkArgument(names.length > 0 && list.size() == names.length, "%s must be one or more different names", what);
        return list;
    }

    private UnitHarness<F> with(Consumer<Settings> change) {
        Settings copy = settings.clone();
        change.accept(copy);
        return new UnitHarness<>(copy, samples);
    }
}
