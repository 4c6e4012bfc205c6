package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.internal.json.StoresFile;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Stores;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a unit's stores hold before it starts. It is an immutable value. */
public final class Fixture {
    public static final Fixture EMPTY = new Fixture(Map.of());

    private final ImmutableMap<String, Map<Key, Value>> stores;

    private Fixture(Map<String, ? extends Map<Key, Value>> stores) {
        this.stores = ImmutableMap.copyOf(Maps.transformValues(stores, ImmutableMap::copyOf));
    }

    /** This in the state store, and nothing in the others. */
    public static Fixture of(Batch state) {
        return EMPTY.with(Stores.STATE, state);
    }

    public static Fixture of(Snapshot snapshot) {
        return new Fixture(Maps.transformValues(snapshot.stores(), Contents::toMap));
    }

    /** Reads a file in the form of a golden file, such as a saved failure. */
    public static Fixture read(Path file) {
        return new Fixture(StoresFile.read(file));
    }

    /** From {@code {"state": {...}, "archive": {...}}}. */
    static Fixture from(Value json) {
        return new Fixture(Maps.transformValues(
                json.asObject(),
                entries -> entries.asObject().entrySet().stream()
                        .collect(ImmutableMap.toImmutableMap(entry -> Key.of(entry.getKey()), Map.Entry::getValue))));
    }

    /** This fixture after a commit to one store. */
    public Fixture with(String store, Batch batch) {
        Map<Key, Value> entries = new LinkedHashMap<>(entries(store));
        batch.deltas().applyTo(entries);
        Map<String, Map<Key, Value>> more = new LinkedHashMap<>(stores);
        more.put(store, entries);
        return new Fixture(more);
    }

    public Map<Key, Value> entries(String store) {
        return stores.getOrDefault(store, Map.of());
    }

    public Map<Key, Value> state() {
        return entries(Stores.STATE);
    }

    /** Commits its entries to the stores. */
    public void loadInto(Stores target) {
        stores.forEach((store, entries) -> {
            Batch batch = new Batch();
            entries.forEach(batch::put);
            target.named(store).commit(batch);
        });
    }

    Value toValue() {
        return StoresFile.toValue(stores);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fixture that && stores.equals(that.stores);
    }

    @Override
    public int hashCode() {
        return stores.hashCode();
    }

    @Override
    public String toString() {
        return StoresFile.write(stores);
    }
}
