package dev.chainstep.simulator.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One store in one SQLite file. A commit is a transaction, and a read by shard is a range of the primary key. */
final class SqliteStore implements Store {
    /** The key byte under which global keys are filed, so that they come last. */
    private static final int GLOBAL = Shard.KEY_BYTES;

    private static final String ONE_KEY = " where namespace = ? and key_byte = ? and key = ?";
    private static final String ROWS = "select key_byte, key, value from entries";

    private record Row(int keyByte, Key key, Value value) {}

    private interface Query<T> {
        T run() throws SQLException;
    }

    private final Path file;
    private final Layout layout;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    /** Kept up to date once it has been asked for. Reads never use it. */
    private @Nullable Contents contents;

    SqliteStore(Path file, Layout layout) {
        this.file = file;
        this.layout = layout;
        String url = "jdbc:sqlite:" + file.toAbsolutePath().toUri();
        try {
            DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new BadInputException("stores on SQLite need org.xerial:sqlite-jdbc on the classpath", e);
        }
        connection = attempt(() -> DriverManager.getConnection(url));
        try (Statement setup = connection.createStatement()) {
            setup.execute("pragma journal_mode = wal");
            setup.execute("pragma synchronous = normal");
            setup.execute("create table if not exists entries (namespace text, key_byte integer, key text,"
                    + " value text not null, primary key (namespace, key_byte, key)) without rowid");
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            close();
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Value get(Key key) {
        List<Row> rows = attempt(() -> rows(bind(ROWS + ONE_KEY, key)));
        return rows.isEmpty() ? null : rows.get(0).value;
    }

    @Override
    public void scan(String namespace, BiConsumer<Key, Value> visitor) {
        scan(Layout.checkNamespace(namespace), 0, GLOBAL, visitor);
    }

    @Override
    public void scan(String namespace, Shard shard, BiConsumer<Key, Value> visitor) {
        layout.checkSharded(Layout.checkNamespace(namespace));
        scan(namespace, shard.firstByte(), shard.endByte() - 1, visitor);
    }

    private void scan(String namespace, int firstByte, int lastByte, BiConsumer<Key, Value> visitor) {
        String range = ROWS + " where namespace = ? and key_byte between ? and ?";
        List<Row> rows = attempt(() -> rows(bind(range, namespace, firstByte, lastByte)));
        rows.sort(Comparator.comparingInt(Row::keyByte).thenComparing(Row::key));
        rows.forEach(row -> visitor.accept(row.key, row.value));
    }

    @Override
    public void commit(Batch batch) {
        Observation deltas = batch.deltas();
        attempt(() -> {
            try {
                for (int i = 0; i < deltas.size(); i++) {
                    write(deltas.keyAt(i), deltas.valueAt(i));
                }
                connection.commit();
            } catch (SQLException | RuntimeException e) {
                connection.rollback();
                throw e;
            }
            return true;
        });
        contents = contents == null ? null : contents.with(deltas);
    }

    private void write(Key key, @Nullable Value value) throws SQLException {
        if (value == null) {
            bind("delete from entries" + ONE_KEY, key).executeUpdate();
        } else {
            PreparedStatement put = bind("replace into entries values (?, ?, ?, ?)", key);
            put.setString(4, JsonText.write(value));
            put.executeUpdate();
        }
    }

    Contents contents() {
        if (contents == null) {
            Batch all = new Batch();
            attempt(() -> rows(bind(ROWS))).forEach(row -> all.put(row.key, row.value));
            contents = Contents.empty(layout).with(all.deltas());
        }
        return contents;
    }

    void close() {
        attempt(() -> {
            connection.close();
            return true;
        });
    }

    private PreparedStatement bind(String sql, Key key) throws SQLException {
        int keyByte = layout.keyByte(key);
        return bind(sql, key.segment(0), keyByte == Layout.GLOBAL ? GLOBAL : keyByte, key.toString());
    }

    private PreparedStatement bind(String sql, Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    private static List<Row> rows(PreparedStatement query) throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (ResultSet found = query.executeQuery()) {
            while (found.next()) {
                rows.add(new Row(found.getInt(1), Key.of(found.getString(2)), JsonText.parse(found.getString(3))));
            }
        }
        return rows;
    }

    /** A store that fails says nothing about the unit. */
    @CanIgnoreReturnValue
    private <T> T attempt(Query<T> query) {
        try {
            return query.run();
        } catch (SQLException e) {
            throw new NoVerdictException(file + ": " + e.getMessage(), e);
        }
    }
}
