package dev.chainstep.engine.internal.blocks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import java.util.Map;
import java.util.Objects;

/** Waits for a SUT that writes after it has replied, so that the rest of the engine sees one that does not. */
final class LaggingSut<C> extends ForwardingSut<C> {
    private static final Key PROCESSED = Key.of("processed");

    /** Each pause is this share of the wait so far, so that polling adds little to it and takes little from the SUT. */
    private static final int PAUSE_SHARE = 4;

    private Following following = Following.ROLLS;
    private LastBlock lastBlock = new LastBlock();
    private Observation shown = new Observation();
    private long steps;
    private long stepsBehind;
    private boolean hurryNext;
    private boolean hurriedLast;

    LaggingSut(Sut<C> inner) {
        super(inner);
    }

    @Override
    public void start(C config) throws Exception {
        inner.start(config);
        following = Objects.requireNonNull(inner.support().follows());
        lastBlock = new LastBlock();
        steps = 0;
        stepsBehind = 0;
        hurryNext = false;
        hurriedLast = false;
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
        lastBlock.follow(operation);
        steps++;
        stepsBehind++;
        hurriedLast = hurryNext;
        hurryNext = false;
        shown = hurriedLast ? shown : caughtUp();
        return reply.withState(shown);
    }

    /** The chain sends nothing again after a restart, so the SUT may first finish what it was told. */
    private Reply restart(Operation restart) throws Exception {
        if (stepsBehind > 0) {
            caughtUp();
        }
        Reply reply = inner.perform(restart);
        Observation state = caughtUp();
        shown = hurriedLast ? shown : state;
        return reply.withState(shown);
    }

    @Override
    public Observation observe() {
        return shown;
    }

    /** Each step that has piled up may take the whole lag. */
    @CanIgnoreReturnValue
    private Observation caughtUp() throws Exception {
        long millis = following.lagMillis() * Math.max(1, stepsBehind);
        boolean byBlock = following.progress() == Following.Progress.BLOCK && lastBlock.isProof();
        lastBlock.caughtUp();
        stepsBehind = 0;
        if (byBlock || following.progress() == Following.Progress.STEPS) {
            return await(byBlock ? lastBlock.id() : steps, millis);
        }
        // A stale state may agree by chance, so only the one at the end counts.
        MILLISECONDS.sleep(millis);
        return withoutProgress(inner.observe().toMap());
    }

    private Observation await(long wanted, long millis) throws Exception {
        long began = System.nanoTime();
        while (true) {
            long waited = System.nanoTime() - began;
            Map<Key, Value> state = inner.observe().toMap();
            if (Value.of(wanted).equals(state.getOrDefault(PROCESSED, Value.of(0)))) {
                return withoutProgress(state);
            } else if (waited > MILLISECONDS.toNanos(millis)) {
                throw new SutFailure(
                        SutFailure.Kind.HUNG,
                        "The SUT did not catch up: after " + millis + " ms, its key processed is "
                                + Printable.value(state.get(PROCESSED)) + " and not " + wanted + ".");
            }
            NANOSECONDS.sleep((System.nanoTime() - began) / PAUSE_SHARE);
        }
    }

    private Observation withoutProgress(Map<Key, Value> state) {
        Observation rest = new Observation();
        state.forEach((key, value) -> {
            if (following.progress() == Following.Progress.NONE || !key.equals(PROCESSED)) {
                rest.put(key, value);
            }
        });
        return rest;
    }
}
