package dev.chainstep.simulator.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.json.FileErrors;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A unit's stores as SQLite files in a folder, one for each store. What was committed survives the death of the
 * process. Needs {@code org.xerial:sqlite-jdbc} on the classpath.
 */
public final class SqliteStores implements RewindableStores {
    private final Map<String, SqliteStore> stores = new LinkedHashMap<>();

    private SqliteStores() {}

    /** Opens {@code state.db} and {@code archive.db}, or creates them. */
    public static SqliteStores open(Path folder, Layout layout) {
        return open(folder, layout, STANDARD);
    }

    public static SqliteStores open(Path folder, Layout layout, List<String> names) {
        SqliteStores opened = new SqliteStores();
        try {
            Files.createDirectories(folder);
            for (String name : names) {
                checkArgument(name.matches("[\\w-]+"), "a store on SQLite cannot be named \"%s\"", name);
                opened.stores.put(name, new SqliteStore(folder.resolve(name + ".db"), layout));
            }
        } catch (IOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(e), e);
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
        return opened;
    }

    @Override
    public Store named(String name) {
        return Snapshot.pick(stores, name);
    }

    @Override
    public Snapshot snapshot() {
        return new Snapshot(ImmutableMap.copyOf(Maps.transformValues(stores, SqliteStore::contents)));
    }

    @Override
    public void restore(Snapshot earlier) {
        stores.forEach((name, store) -> store.commit(store.contents().changesTo(earlier.named(name))));
    }

    @Override
    public void close() {
        stores.values().forEach(SqliteStore::close);
    }
}
