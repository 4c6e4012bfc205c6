package dev.chainstep.model.boundary;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Outcome;

/** The reasons for which the ledger rejects an operation. */
public final class Rejections {
    public static final Outcome BOUNDARY_IN_PROGRESS = new Outcome("boundary-in-progress");
    public static final Outcome ALREADY_REGISTERED = new Outcome("already-registered");
    public static final Outcome INSUFFICIENT_FUNDS = new Outcome("insufficient-funds");
    public static final Outcome NOT_REGISTERED = new Outcome("not-registered");
    public static final Outcome NONZERO_REWARDS = new Outcome("nonzero-rewards");
    public static final Outcome UNKNOWN_POOL = new Outcome("unknown-pool");
    public static final Outcome BAD_EPOCH = new Outcome("bad-epoch");
    public static final Outcome POOL_NOT_IN_SET = new Outcome("pool-not-in-set");
    public static final Outcome WRONG_ERA = new Outcome("wrong-era");
    public static final Outcome BAD_PROTOCOL = new Outcome("bad-protocol");
    public static final Outcome DUPLICATE_PROPOSAL = new Outcome("duplicate-proposal");
    public static final Outcome UNKNOWN_PROPOSAL = new Outcome("unknown-proposal");
    public static final Outcome BAD_SHARD_COUNT = new Outcome("bad-shard-count");
    public static final Outcome OUT_OF_ORDER = new Outcome("out-of-order");

    public static final ImmutableList<Outcome> ALL = ImmutableList.of(
            BOUNDARY_IN_PROGRESS,
            ALREADY_REGISTERED,
            INSUFFICIENT_FUNDS,
            NOT_REGISTERED,
            NONZERO_REWARDS,
            UNKNOWN_POOL,
            BAD_EPOCH,
            POOL_NOT_IN_SET,
            WRONG_ERA,
            BAD_PROTOCOL,
            DUPLICATE_PROPOSAL,
            UNKNOWN_PROPOSAL,
            BAD_SHARD_COUNT,
            OUT_OF_ORDER);

    private Rejections() {}
}
