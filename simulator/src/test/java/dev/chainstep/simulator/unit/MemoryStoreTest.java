package dev.chainstep.simulator.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MemoryStoreTest {
    private static final Layout LAYOUT = Layout.of("account/*/**").and("log/*/reward/*", key -> key.id(1));

    private final MemoryStore store = new MemoryStore(LAYOUT);

    @Test
    void behavesAsAMapAndKeepsEarlierContents() {
        Random random = new Random(7);
        Map<Key, Value> expected = new TreeMap<>();
        for (int commit = 0; commit < 300; commit++) {
            Contents before = store.contents();
            Map<Key, Value> replayed = new TreeMap<>(expected);
            Batch batch = new Batch();
            for (int i = random.nextInt(30); i > 0; i--) {
                int id = random.nextInt(3) + 256 * random.nextInt(12);
                Key key = Key.of(List.of("account/" + id + "/utxo", "log/1/reward/" + id, "pool/" + id)
                        .get(random.nextInt(3)));
                batch.deltas().put(key, random.nextInt(3) == 0 ? null : Value.of(random.nextInt(3)));
            }
            store.commit(batch);
            batch.deltas().applyTo(expected);

            assertThat(store.contents().toMap()).isEqualTo(expected);
            assertThat(before.toMap()).isEqualTo(replayed);
            assertThat(before.equals(store.contents())).isEqualTo(replayed.equals(expected));
            before.diff(store.contents(), (key, old, now) -> replayed.compute(key, (same, was) -> now));
            assertThat(replayed).isEqualTo(expected);
            batch.deltas().forEach((key, value) -> assertThat(store.get(key)).isEqualTo(expected.get(key)));
        }
    }

    @Test
    void readsByNamespaceAndKeyByte() {
        store.commit(new Batch()
                .put("log/1/end", 0)
                .put("log/1/reward/200", 0)
                .put("log/1/reward/257", 0)
                .put("account/1/utxo", 0));

        assertThat(store.read("log", new Shard(0, 2)).keySet()).hasToString("[log/1/reward/257]");
        assertThat(store.read("log").keySet()).hasToString("[log/1/reward/257, log/1/reward/200, log/1/end]");
    }

    @Test
    void refusesAReadThatCouldOnlyBeEmpty() {
        assertThatThrownBy(() -> store.read("pool", Shard.ALL)).hasMessageContaining("shards no key");
        assertThatThrownBy(() -> store.read("log/1")).hasMessageContaining("first segment");
    }
}
