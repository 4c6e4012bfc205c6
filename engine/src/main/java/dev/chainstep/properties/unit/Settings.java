package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a harness was told. Only {@link UnitHarness} writes the fields, and only those of a fresh copy. */
final class Settings implements Cloneable {
    final String name;
    final Layout layout;

    /** Empty for a unit in this JVM. */
    final List<String> command;

    ImmutableList<String> phases = Phases.PER_SHARD;
    ImmutableList<String> stores = Stores.STANDARD;
    Mask mask = Mask.NONE;
    Key cursorKey;
    Function<Snapshot, @Nullable Cursor> cursor;
    boolean keepsCursor;
    Optional<List<KeyPattern>> accumulators = Optional.empty();
    io.vavr.collection.Map<UnitProperty, String> optOuts = io.vavr.collection.LinkedHashMap.empty();

    Optional<List<Integer>> crashCounts = Optional.empty();
    boolean exhaustive;
    boolean updatesGolden;
    Path directory = Path.of("");
    Optional<Path> sqliteFolder = Optional.empty();
    OptionalInt tries = OptionalInt.empty();
    Optional<String> notKilled = Optional.empty();
    RunOptions options = RunOptions.defaults();
    Consumer<String> printer = text -> System.out.println(text);

    Settings(String name, Layout layout, List<String> command) {
        this.command = command;
        this.name = name;
        this.layout = layout;
        cursorKey = Key.of("progress/" + name);
        cursor = cursorAt(Stores.STATE, cursorKey, Cursor::from);
    }

    static Function<Snapshot, @Nullable Cursor> cursorAt(
            String store, Key key, Function<Value, @Nullable Cursor> reader) {
        return snapshot -> {
            Value stored = snapshot.named(store).get(key);
            return stored == null ? null : reader.apply(stored);
        };
    }

    /** Whether the snapshots hold all that survives a crash. */
    boolean canRewind() {
        return command.isEmpty();
    }

    /** Whether a commit takes no I/O. */
    boolean isFast() {
        return canRewind() && sqliteFolder.isEmpty();
    }

    boolean wants(UnitProperty property) {
        return !optOuts.containsKey(property);
    }

    MemoryStores newMemoryStores() {
        return new MemoryStores(layout, stores);
    }

    @Override
    protected Settings clone() {
        try {
            return (Settings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
