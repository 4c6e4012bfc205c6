package dev.chainstep.simulator.boundary;

import dev.chainstep.model.internal.Records;
import dev.chainstep.simulator.BuiltinNode.SeededFault;

/** The faults that can be seeded into the ledger node, F1 to F15. Each restates one from the Dolos node. */
public enum Fault {
    PLEDGE_PER_SHARD("each RUPD shard sums the owners' stake over its own accounts only, so pledges look unmet"),
    RESUME_FROM_ZERO("a restart begins at shard 0, so committed shards run twice"),
    UNPINNED_SHARD_COUNT("a restart keeps the cursor's position but uses the newly configured shard count"),
    EWRAP_RERUNS("EWRAP cannot tell phase closed from rewarded, and runs again"),
    FINALIZE_SKIPPED("EWRAP takes committed == total to mean complete"),
    CURSOR_BEFORE_ARCHIVE("EWRAP writes a shard's archive rows after the cursor has moved"),
    TALLY_IN_MEMORY("RUPD sums what it distributed in memory, so a restart loses the earlier shards"),
    STALE_END_LOG("the archive gets the epoch's totals as they stood before the global pass"),
    WITHDRAWAL_KEEPS_TREASURY("an enacted withdrawal is credited, but the treasury is not reduced"),
    MIR_ALWAYS_ADDS("repeated MIRs add up before Alonzo too"),
    SHELLEY_WRONG_REWARD("in Shelley, the one reward kept is that of the highest pool id, leader or not"),
    REFUND_OLD_OPERATOR("a retiring pool's deposit ignores its future parameters"),
    ERA_FROM_CURRENT_PARAMS("the filter of unregistered accounts follows this epoch's protocol, not the last one's"),
    ETA_FROM_CURRENT_PARAMS("eta takes d from this epoch's parameters, not the last one's"),
    PLEDGE_UNCHECKED("a pool whose owners fall short of the pledge is still paid");

    private final String description;

    Fault(String description) {
        this.description = description;
    }

    SeededFault seeded() {
        return new SeededFault(Records.nameOf(this), description);
    }
}
