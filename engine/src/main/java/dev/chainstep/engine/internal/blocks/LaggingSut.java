package dev.chainstep.engine.internal.blocks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Waits for a SUT that writes after it has replied, so that the rest of the engine sees one that does not. */
final class LaggingSut<C> extends ForwardingSut<C> {
    private static final Key PROCESSED = Key.of("processed");

    /** Each pause is this share of the wait so far, so that polling adds little to it and takes little from the SUT. */
    private static final int PAUSE_SHARE = 4;

    private long lagMillis;
    private Following.Progress progress = Following.Progress.NONE;

    /** What {@link #PROCESSED} may show before the SUT has caught up. */
    private final Set<Long> staleBlocks = new HashSet<>();

    private Observation shown = new Observation();
    private long steps;
    private long block;
    private boolean hurryNext;
    private boolean behind;

    LaggingSut(Sut<C> inner) {
        super(inner);
    }

    @Override
    public void start(C config) throws Exception {
        inner.start(config);
        Following following = Objects.requireNonNull(inner.support().follows());
        lagMillis = following.lagMillis();
        progress = following.progress();
        steps = 0;
        block = BlockOperation.GENESIS;
        staleBlocks.clear();
        hurryNext = false;
        behind = false;
        shown = withoutProgress(inner.observe().toMap());
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        if (operation instanceof BlockOperation.Hurry) {
            hurryNext = true;
            return Reply.ok().withState(shown);
        } else if (operation instanceof ChainOperation.Restart) {
            return restart(operation);
        }
        Reply reply = inner.perform(operation);
        steps++;
        staleBlocks.add(block);
        if (operation instanceof BlockOperation.Delivery delivery) {
            block = delivery.block().id();
        } else if (operation instanceof BlockOperation.RollBackward back) {
            block = back.to();
        }
        behind = hurryNext;
        hurryNext = false;
        shown = behind ? shown : caughtUp();
        return reply.withState(shown);
    }

    /** The chain sends nothing again after a restart, so the SUT may first finish what it was told. */
    private Reply restart(Operation restart) throws Exception {
        if (behind) {
            caughtUp();
        }
        Reply reply = inner.perform(restart);
        Observation state = caughtUp();
        shown = behind ? shown : state;
        return reply.withState(shown);
    }

    @Override
    public Observation observe() {
        return shown;
    }

    private Observation caughtUp() throws Exception {
        boolean byBlock = progress == Following.Progress.BLOCK && !staleBlocks.contains(block);
        staleBlocks.clear();
        if (progress == Following.Progress.STEPS) {
            return await(steps);
        } else if (byBlock) {
            return await(block);
        }
        // A stale state may agree by chance, so only the one at the end counts.
        MILLISECONDS.sleep(lagMillis);
        return withoutProgress(inner.observe().toMap());
    }

    private Observation await(long wanted) throws Exception {
        long began = System.nanoTime();
        while (true) {
            long waited = System.nanoTime() - began;
            Map<Key, Value> state = inner.observe().toMap();
            Value processed = state.getOrDefault(PROCESSED, Value.of(0));
            if (Value.of(wanted).equals(processed)) {
                return withoutProgress(state);
            } else if (waited > MILLISECONDS.toNanos(lagMillis)) {
                throw new SutFailure(
                        SutFailure.Kind.HUNG,
                        "The SUT did not catch up: after %d ms, its key \"processed\" is %s and not %d."
                                .formatted(lagMillis, state.containsKey(PROCESSED) ? processed : "absent", wanted));
            }
            NANOSECONDS.sleep((System.nanoTime() - began) / PAUSE_SHARE);
        }
    }

    private Observation withoutProgress(Map<Key, Value> state) {
        Observation rest = new Observation();
        state.forEach((key, value) -> {
            if (progress == Following.Progress.NONE || !key.equals(PROCESSED)) {
                rest.put(key, value);
            }
        });
        return rest;
    }
}
