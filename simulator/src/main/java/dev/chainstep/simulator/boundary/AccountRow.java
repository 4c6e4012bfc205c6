package dev.chainstep.simulator.boundary;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of one account, as a shard loads them. Null is absence. */
final class AccountRow {
    final long id;
    boolean registered;

    @Nullable
    Value utxo;

    @Nullable
    Value rewards;

    @Nullable
    Value refund;

    @Nullable
    Value pool;

    @Nullable
    Value mark;

    @Nullable
    Value set;

    @Nullable
    Value go;

    private AccountRow(long id) {
        this.id = id;
    }

    /** The accounts of a shard that have any key. A scan gives the keys of one account one after another. */
    static List<AccountRow> load(Store state, Shard shard) {
        List<AccountRow> rows = new ArrayList<>();
        state.scan("account", shard, (key, value) -> {
            if (rows.isEmpty() || rows.get(rows.size() - 1).id != key.id(0)) {
                rows.add(new AccountRow(key.id(0)));
            }
            rows.get(rows.size() - 1).read(key.pattern(), value);
        });
        return rows;
    }

    private void read(KeyPattern field, Value value) {
        if (field == BoundaryKeys.REGISTERED) {
            registered = true;
        } else if (field == BoundaryKeys.UTXO) {
            utxo = value;
        } else if (field == BoundaryKeys.REWARDS) {
            rewards = value;
        } else if (field == BoundaryKeys.REFUND) {
            refund = value;
        } else if (field == BoundaryKeys.DELEGATION) {
            pool = value;
        } else if (field == BoundaryKeys.ACCOUNT_MARK) {
            mark = value;
        } else if (field == BoundaryKeys.ACCOUNT_SET) {
            set = value;
        } else if (field == BoundaryKeys.ACCOUNT_GO) {
            go = value;
        }
    }
}
