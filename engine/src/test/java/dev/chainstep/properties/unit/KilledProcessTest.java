package dev.chainstep.properties.unit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.model.Observation;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.simulator.unit.Driver;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.SqliteStores;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A child process runs the unit on SQLite and is killed, with no chance to clean up, at one point after another. */
class KilledProcessTest {
    private static final String WAITING = "waiting to be killed";
    private static final Fixture FIXTURE = Interest.accounts(List.of(1, 2, 130, 131));

    @TempDir
    Path folder;

    @Test
    void aKilledUnitResumesFromItsFiles() throws Exception {
        try (SqliteStores stores = SqliteStores.open(folder, Interest.LAYOUT)) {
            FIXTURE.loadInto(stores);
        }

        assertThat(killedAt("commit 1").archive().size()).isEqualTo(2);
        assertThat(killedAt("commitState").state().get(Interest.CURSOR)).isEqualTo(new Cursor(1, 2).toValue());
        assertThat(killedAt("inside a commit").archive().size()).isEqualTo(2);
        assertThat(killedAt("commitArchive").state().get(Interest.CURSOR)).isEqualTo(new Cursor(2, 2).toValue());

        MemoryStores clean = new MemoryStores(Interest.LAYOUT);
        FIXTURE.loadInto(clean);
        new Driver(Interest.with(Flaw.NONE)).run(clean, 2);
        assertThat(killedAt("finalize")).isEqualTo(clean.snapshot());
    }

    private Snapshot killedAt(String point) throws Exception {
        Process child = new ProcessBuilder(ChildJvm.command(KilledProcessTest.class, folder.toString(), point))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = child.inputReader(StandardCharsets.UTF_8)) {
            List<String> log =
                    output.lines().takeWhile(line -> !line.equals(WAITING)).toList();
            assertThat(child.isAlive())
                    .as("reached %s; its log: %s", point, log)
                    .isTrue();
        } finally {
            assertThat(child.destroyForcibly().waitFor()).isNotZero();
        }
        try (SqliteStores stores = SqliteStores.open(folder, Interest.LAYOUT)) {
            return stores.snapshot();
        }
    }

    public static void main(String[] arguments) throws Exception {
        // A killed process cannot remove the native library that the driver unpacks.
        System.setProperty("org.sqlite.tmpdir", arguments[0]);
        Consumer<String> reach = point -> {
            if (point.equals(arguments[1])) {
                System.out.println(WAITING);
                Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(1));
            }
        };
        // The store asks for each key's byte as it writes it, so by then paid/130 is written and not committed.
        Layout layout = Layout.of("balance/*").and("paid/*", key -> {
            reach.accept(key.id(0) == 131 ? "inside a commit" : "");
            return key.id(0);
        });
        Stores stores = SqliteStores.open(Path.of(arguments[0]), layout);
        new Driver(Interest.with(Flaw.NONE)).attempt(stores, 2, null, new Watcher() {
            private int commits;

            @Override
            public void committed(String store, Observation deltas) {
                reach.accept("commit " + ++commits);
            }

            @Override
            public void afterPhase(String phase, @Nullable Shard shard) {
                reach.accept(phase);
            }
        });
    }
}
