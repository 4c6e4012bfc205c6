package dev.chainstep.simulator.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoresTest {
    private static final Layout LAYOUT = Layout.of("account/*");

    @Test
    void readsAsMemoryDoesAfterReopeningInAFolderOfAnyName(@TempDir Path parent) {
        Path folder = parent.resolve("a b?mode=ro&c#d%20");
        MemoryStores memory = new MemoryStores(LAYOUT);
        Batch batch = new Batch().put("motto", "it's").put("pool/10", "1/3").put("pool/9", List.of(1));
        Batch accounts = new Batch()
                .put("account/1025", 1)
                .put("account/257", 2)
                .put("account/200", 3)
                .delete("pool/10");
        try (SqliteStores stores = SqliteStores.open(folder, LAYOUT)) {
            assertThatThrownBy(() ->
                            stores.state().commit(new Batch().put("lost", 1).put("account/total", 1)))
                    .hasMessageContaining("no key byte in account/total");
            for (Stores each : List.of(stores, memory)) {
                each.archive().commit(batch);
                each.archive().commit(accounts);
            }
        }

        try (SqliteStores stores = SqliteStores.open(folder, LAYOUT)) {
            assertThat(stores.snapshot()).isEqualTo(memory.snapshot());
            assertThat(stores.archive().read("account"))
                    .containsExactlyEntriesOf(memory.archive().read("account"));
            assertThat(stores.archive().read("account", new Shard(1, 2))).containsOnlyKeys(Key.of("account/200"));
            assertThat(stores.archive().get("pool/9")).isEqualTo(Value.list(Value.of(1)));
        }
        assertThat(folder.resolve("state.db")).exists();
    }
}
