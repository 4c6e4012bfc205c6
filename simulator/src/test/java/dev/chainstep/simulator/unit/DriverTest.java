package dev.chainstep.simulator.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Key;
import dev.chainstep.simulator.unit.Driver.Crash;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DriverTest {
    private final MemoryStores stores = new MemoryStores(Layout.of());
    private final List<String> calls = new ArrayList<>();

    /** Commits twice for each shard, and tries to go on whatever is thrown. */
    private final Driver driver = new Driver((own, shards) -> new WorkUnit() {
        @Override
        public Cursor initialize() {
            calls.add("initialize " + shards);
            return Cursor.resume(own.state(), Key.of("progress"), shards);
        }

        @Override
        public void load(Shard shard) {
            calls.add("load " + shard.index());
        }

        @Override
        public void compute(Shard shard) {}

        @Override
        public void commitState(Shard shard) {
            try {
                own.archive().commit(new Batch().put("row/" + shard.index(), true));
            } finally {
                own.state().commit(new Batch().put("progress", shard.cursorAfter()));
            }
        }

        @Override
        public void finalizeUnit() {
            calls.add("finalize");
        }
    });

    @Test
    void nothingLandsAfterACrashEvenFromAFinallyBlock() throws Exception {
        assertThat(driver.attempt(stores, 2, CrashPoint.afterCommit(1), Driver.Watcher.NONE))
                .isTrue();

        assertThat(stores.snapshot().archive().size()).isEqualTo(1);
        assertThat(stores.snapshot().state().size()).isZero();
    }

    @Test
    void eachCrashEndsOneAttemptAndAPointNeverReachedEndsTheRun() throws Exception {
        CrashPoint afterFirstShard = CrashPoint.after("commitState", 0);
        driver.run(stores, 2, List.of(new Crash(afterFirstShard, 8), new Crash(afterFirstShard, 16)));

        assertThat(calls).containsExactly("initialize 2", "load 0", "initialize 8", "load 1", "finalize");
    }
}
