package dev.chainstep.evm.internal.state;

/** What contracts can read of the open block and the chain. */
public enum BlockField {
    COINBASE,
    TIMESTAMP,
    NUMBER,
    PREVRANDAO,
    GAS_LIMIT,
    CHAIN_ID,
    BASE_FEE,
    BLOB_BASE_FEE
}
