package dev.chainstep.model;

/** An operation that waits in the mempool, so that it may enter a block late, reordered, twice or never. */
public interface Transaction extends Operation {}
