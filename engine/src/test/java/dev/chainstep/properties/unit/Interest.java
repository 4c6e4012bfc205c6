package dev.chainstep.properties.unit;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Pays each account a tenth of its balance, logs that, and sums it up. A flaw is one deviation. */
class Interest implements WorkUnit {
    static final Layout LAYOUT = Layout.of("balance/*", "paid/*");
    static final Key CURSOR = Key.of("progress/interest");

    enum Flaw {
        NONE,
        RERUNS,
        REWRITES_EQUAL_VALUE,
        ARCHIVE_AFTER_CURSOR,
        ARCHIVE_SECOND_IN_PHASE,
        TALLY_IN_MEMORY,
        LAST_SHARD_IS_DONE,
        CURSOR_IN_A_BYTE,
        BREAKS_ON_SECOND_RESTART,
        ROUNDS_PER_SHARD,
        UNPINNED,
        IGNORES_COUNT,
        TOUCHES_NEIGHBOUR,
        LEAVES_CURSOR,
        THROWS_ON_EMPTY_SHARD,
        STAMPS_TIME
    }

    private static final AtomicLong CLOCK = new AtomicLong();

    private final Stores stores;
    private final int shards;
    private final Flaw flaw;
    private boolean complete;
    private boolean resumed;
    private long sum;
    private Map<Key, Value> balances = Map.of();
    private Batch state = new Batch();
    private Batch rows = new Batch();

    Interest(Stores stores, int shards, Flaw flaw) {
        this.stores = stores;
        this.shards = flaw == Flaw.IGNORES_COUNT ? 8 : shards;
        this.flaw = flaw;
    }

    static WorkUnit.Factory with(Flaw flaw) {
        return (stores, shards) -> new Interest(stores, shards, flaw);
    }

    static Fixture accounts(List<Integer> ids) {
        Batch state = new Batch().put("currency", "ada");
        ids.forEach(id -> state.put("balance/" + id, 105 + id));
        return Fixture.of(state);
    }

    @Override
    public Cursor initialize() {
        Cursor cursor = Cursor.resume(stores.state(), CURSOR, shards);
        complete = (stores.state().get("total") != null && flaw != Flaw.RERUNS)
                || (flaw == Flaw.LAST_SHARD_IS_DONE && cursor.committed() == cursor.total());
        resumed = cursor.committed() > 0;
        if (flaw == Flaw.BREAKS_ON_SECOND_RESTART && stores.state().get("resumed") != null) {
            sum = 0;
        } else if (flaw != Flaw.TALLY_IN_MEMORY) {
            sum = Objects.requireNonNullElse(stores.state().get("sum"), Value.of(0))
                    .asLong();
        }
        if (complete) {
            return Cursor.atEnd(shards);
        }
        return switch (flaw) {
            case UNPINNED -> new Cursor(cursor.committed(), shards);
            case CURSOR_IN_A_BYTE -> new Cursor(cursor.committed() & 0xff, cursor.total());
            default -> cursor;
        };
    }

    @Override
    public void load(Shard shard) {
        balances = stores.state().read("balance", shard);
        checkState(flaw != Flaw.THROWS_ON_EMPTY_SHARD || !balances.isEmpty() || shard.index() == 0, "no accounts");
    }

    @Override
    public void compute(Shard shard) {
        state = new Batch();
        rows = new Batch();
        long remainders = 0;
        for (Map.Entry<Key, Value> account : balances.entrySet()) {
            long balance = account.getValue().asLong();
            state.put(account.getKey(), Value.of(balance + balance / 10));
            rows.put("paid/" + account.getKey().id(0), balance / 10);
            sum += balance / 10;
            remainders += balance % 10;
        }
        sum += flaw == Flaw.ROUNDS_PER_SHARD ? remainders / 10 : 0;
        state.put("sum", sum).put(CURSOR, shard.cursorAfter().toValue());
        if (flaw == Flaw.TOUCHES_NEIGHBOUR) {
            state.delete("paid/" + shard.endByte());
        } else if (flaw == Flaw.BREAKS_ON_SECOND_RESTART && resumed) {
            state.put("resumed", true);
        }
    }

    @Override
    public void commitState(Shard shard) {
        if (flaw != Flaw.ARCHIVE_AFTER_CURSOR && flaw != Flaw.ARCHIVE_SECOND_IN_PHASE) {
            stores.archive().commit(rows);
        }
        stores.state().commit(state);
        if (flaw == Flaw.ARCHIVE_SECOND_IN_PHASE) {
            stores.archive().commit(rows);
        }
    }

    @Override
    public void commitArchive(Shard shard) {
        if (flaw == Flaw.ARCHIVE_AFTER_CURSOR) {
            stores.archive().commit(rows);
        }
    }

    @Override
    public void finalizeUnit() {
        if (!complete) {
            Map<String, Long> total = flaw == Flaw.STAMPS_TIME
                    ? ImmutableMap.of("paid", sum, "at", CLOCK.incrementAndGet())
                    : Map.of("paid", sum);
            Batch last = new Batch().put("total", total).delete("sum").delete("resumed");
            stores.state().commit(flaw == Flaw.LEAVES_CURSOR ? last : last.delete(CURSOR));
        } else if (flaw == Flaw.REWRITES_EQUAL_VALUE) {
            stores.state().commit(new Batch().put("currency", "ada"));
        }
    }
}
