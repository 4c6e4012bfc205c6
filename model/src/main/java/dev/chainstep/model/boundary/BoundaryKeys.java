package dev.chainstep.model.boundary;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;

/** The keys of the ledger's observation. Amounts of accounts, block counts and flags are absent when zero or false. */
public final class BoundaryKeys {
    public static final Key EPOCH = Key.of("epoch");
    public static final Key PHASE = Key.of("phase");
    public static final Key PARAMS = Key.of("params");
    public static final Key PREV_PARAMS = Key.of("prevParams");
    public static final Key NEXT_PARAMS = Key.of("nextParams");
    public static final Key INCENTIVES = Key.of("incentives");
    public static final Key END = Key.of("end");

    public static final Key RESERVES = Key.of("pot/reserves");
    public static final Key TREASURY = Key.of("pot/treasury");
    public static final Key FEES = Key.of("pot/fees");
    public static final Key DEPOSITS = Key.of("pot/deposits");
    public static final Key FLOAT = Key.of("pot/float");
    public static final Key PREV_FEES = Key.of("prevFees");

    public static final KeyPattern REGISTERED = KeyPattern.of("account/*/registered");
    public static final KeyPattern UTXO = KeyPattern.of("account/*/utxo");
    public static final KeyPattern REWARDS = KeyPattern.of("account/*/rewards");
    public static final KeyPattern REFUND = KeyPattern.of("account/*/refund");
    public static final KeyPattern DELEGATION = KeyPattern.of("account/*/pool");
    public static final KeyPattern ACCOUNT_MARK = KeyPattern.of("account/*/mark");
    public static final KeyPattern ACCOUNT_SET = KeyPattern.of("account/*/set");
    public static final KeyPattern ACCOUNT_GO = KeyPattern.of("account/*/go");

    public static final KeyPattern POOL_PARAMS = KeyPattern.of("pool/*/params");
    public static final KeyPattern POOL_FUTURE = KeyPattern.of("pool/*/future");
    public static final KeyPattern POOL_MARK = KeyPattern.of("pool/*/mark");
    public static final KeyPattern POOL_SET = KeyPattern.of("pool/*/set");
    public static final KeyPattern POOL_GO = KeyPattern.of("pool/*/go");
    public static final KeyPattern RETIRING = KeyPattern.of("pool/*/retiring");
    public static final KeyPattern BLOCKS = KeyPattern.of("pool/*/blocks");
    public static final KeyPattern PREV_BLOCKS = KeyPattern.of("pool/*/prevBlocks");

    /** By account, then pool. */
    public static final KeyPattern PENDING_LEADER = KeyPattern.of("pending/*/leader/*");

    public static final KeyPattern PENDING_MEMBER = KeyPattern.of("pending/*/member/*");
    public static final KeyPattern MIR_RESERVES = KeyPattern.of("mir/*/reserves");
    public static final KeyPattern MIR_TREASURY = KeyPattern.of("mir/*/treasury");

    public static final KeyPattern DREP = KeyPattern.of("drep/*");
    public static final KeyPattern PROPOSAL = KeyPattern.of("proposal/*");

    /** The archive, by the epoch whose units wrote the row. */
    public static final KeyPattern LOG_POOL = KeyPattern.of("log/*/pool/*");

    public static final KeyPattern LOG_REWARD = KeyPattern.of("log/*/reward/*");
    public static final KeyPattern LOG_PROPOSAL = KeyPattern.of("log/*/proposal/*");
    public static final KeyPattern LOG_END = KeyPattern.of("log/*/end");

    private BoundaryKeys() {}
}
