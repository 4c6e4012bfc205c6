package example;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.Map;

/** Takes one epoch's rent from every account, closes those that it empties, and pays the sum to the treasury. */
public class RentUnit implements WorkUnit {
    public static final Layout LAYOUT = Layout.of("balance/*").and("receipt/*/*", key -> key.id(1));

    private static final Key CURSOR = Key.of("progress/rent");

    private final Store state;
    private final Store archive;
    private final int configuredShards;
    private final long epoch;

    private boolean complete;
    private long rent;
    private long collected;
    private Map<Key, Value> balances;
    Batch writes;
    Batch receipts;

    public RentUnit(Stores stores, int configuredShards, long epoch) {
        this.state = stores.state();
        this.archive = stores.archive();
        this.configuredShards = configuredShards;
        this.epoch = epoch;
    }

    @Override
    public Cursor initialize() {
        complete = number("paidThrough") >= epoch;
        rent = number("rent");
        collected = number("collected");
        return complete ? Cursor.atEnd(configuredShards) : Cursor.resume(state, CURSOR, configuredShards);
    }

    @Override
    public void load(Shard shard) {
        balances = state.read("balance", shard);
    }

    @Override
    public void compute(Shard shard) {
        writes = new Batch();
        receipts = new Batch();
        balances.forEach((account, balance) -> {
            long paid = Math.min(rent, balance.asLong());
            if (paid == balance.asLong()) {
                writes.delete(account);
            } else {
                writes.put(account, Value.of(balance.asLong() - paid));
            }
            receipts.put("receipt/" + epoch + "/" + account.id(0), paid);
            collected += paid;
        });
        writes.put("collected", collected).put(CURSOR, shard.cursorAfter().toValue());
    }

    @Override
    public void commitState(Shard shard) {
        // Rows first: once the cursor has moved, no restart comes back to this shard.
        archive.commit(receipts);
        state.commit(writes);
    }

    @Override
    public void finalizeUnit() {
        if (!complete) {
            state.commit(new Batch()
                    .put("treasury", number("treasury") + collected)
                    .put("paidThrough", epoch)
                    .delete("collected")
                    .delete(CURSOR));
        }
    }

    private long number(String key) {
        Value value = state.get(key);
        return value == null ? 0 : value.asLong();
    }
}
