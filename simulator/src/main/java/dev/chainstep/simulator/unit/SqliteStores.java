package dev.chainstep.simulator.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A unit's stores as SQLite files in a folder, one for each store. What was committed survives the death of the
 * process. Needs {@code org.xerial:sqlite-jdbc} on the classpath.
 */
public final class SqliteStores implements Stores, AutoCloseable {
    private final ImmutableList<String> names;
    private final List<SqliteStore> stores = new ArrayList<>();

    private SqliteStores(List<String> names) {
        this.names = ImmutableList.copyOf(names);
    }

    /** Opens {@code state.db} and {@code archive.db}, or creates them. */
    public static SqliteStores open(Path folder, Layout layout) {
        return open(folder, layout, STANDARD);
    }

    public static SqliteStores open(Path folder, Layout layout, List<String> names) {
        SqliteStores opened = new SqliteStores(names);
        try {
            Files.createDirectories(folder);
            for (String name : names) {
                checkArgument(name.matches("[\\w-]+"), "a store on SQLite cannot be named \"%s\"", name);
                opened.stores.add(new SqliteStore(folder.resolve(name + ".db"), layout));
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
        return stores.get(Snapshot.indexOf(names, name));
    }

    public Snapshot snapshot() {
        return new Snapshot(names, stores.stream().map(SqliteStore::contents).toArray(Contents[]::new));
    }

    /** Replaces all that the stores hold. */
    public void restore(Snapshot earlier) {
        snapshot().stores().forEach((name, now) -> named(name).commit(now.changesTo(earlier.named(name))));
    }

    @Override
    public void close() {
        stores.forEach(SqliteStore::close);
    }
}
