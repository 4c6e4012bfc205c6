package dev.chainstep.model.boundary.rules;

import org.jspecify.annotations.Nullable;

/**
 * A stake pool. It exists while it has {@code params}, and lives on in the snapshots after that.
 *
 * @param retiring the first epoch without the pool
 */
public record Pool(
        @Nullable PoolParams params,
        @Nullable PoolParams future,
        Snapshots<PoolParams> snapshots,
        @Nullable Long retiring,
        long blocks,
        long prevBlocks) {
    static final Pool EMPTY = new Pool(null, null, Snapshots.allOf(null), null, 0, 0);

    public boolean exists() {
        return params != null;
    }

    public boolean retiresAfter(long epoch) {
        return retiring != null && retiring == epoch + 1;
    }

    @Nullable
    PoolParams latestParams() {
        return future != null ? future : params;
    }

    Pool withParams(@Nullable PoolParams changed) {
        return new Pool(changed, future, snapshots, retiring, blocks, prevBlocks);
    }

    Pool withFuture(@Nullable PoolParams changed) {
        return new Pool(params, changed, snapshots, retiring, blocks, prevBlocks);
    }

    Pool withRetiring(@Nullable Long changed) {
        return new Pool(params, future, snapshots, changed, blocks, prevBlocks);
    }

    Pool withBlocks(long changed) {
        return new Pool(params, future, snapshots, retiring, changed, prevBlocks);
    }
}
