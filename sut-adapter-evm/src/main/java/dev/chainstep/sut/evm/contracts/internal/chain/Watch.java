package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the frames of one transaction after another: what ran, what was created, and where it failed. */
public class Watch implements Tracer {
    static final Word CHEATCODES = Word.of(new BigInteger("7109709ECfa91a80626fF3989D68f67F5b1DD12D", 16));

    private static final int BLOCKS_KEPT = 64;
    private static final boolean[] NOT_COUNTED = {};

    /** What is known of the frame at one depth. */
    private static final class Frame {
        final int[] blocks = new int[BLOCKS_KEPT];
        int entered;
        boolean[] ran = NOT_COUNTED;

        @Nullable
        Compiled compiled;

        @Nullable
        Stop lastCallsStop;
    }

    private final Project project;
    private final Tally tally;
    private final List<Frame> frames = new ArrayList<>(List.of(new Frame()));
    private Frame frame = frames.get(0);

    final List<Message> creations = new ArrayList<>();
    /** The low 160 bits of what was stored, where they may be a contract's address. */
    final List<Word> addressesStored = new ArrayList<>();

    boolean calledMallory;

    /** The origin of the transaction's own failure. */
    @Nullable
    Stop stop;

    /** The first assert that failed, though a caller may have gone on. */
    @Nullable
    Stop failedAssert;

    /** A call of a cheatcode. */
    @Nullable
    Message cheat;

    public Watch(Project project, Tally tally) {
        this.project = project;
        this.tally = tally;
    }

    /** Before each transaction. */
    void clear() {
        creations.clear();
        addressesStored.clear();
        calledMallory = false;
        stop = failedAssert = null;
        cheat = null;
    }

    /** The code that runs now. */
    protected final @Nullable Compiled running() {
        return frame.compiled;
    }

    @Override
    public void entered(Message message) {
        if (frames.size() == message.depth()) {
            frames.add(new Frame());
        }
        Compiled compiled = project.identify(message.code());
        frame = frames.get(message.depth());
        frame.entered = 0;
        frame.lastCallsStop = null;
        frame.compiled = compiled;
        frame.ran = compiled == null ? NOT_COUNTED : tally.blocksRun(compiled);
        if (message.isCreation()) {
            creations.add(message);
        } else if (message.target().equals(Senders.MALLORY_ADDRESS)) {
            calledMallory = true;
        } else if (message.target().equals(CHEATCODES)) {
            cheat = message;
        }
    }

    @Override
    public void block(Code code, int pc) {
        frame.blocks[frame.entered++ & (BLOCKS_KEPT - 1)] = pc;
        // Threads share the array, and would fight over its cache lines if each wrote what is there.
        if (pc < frame.ran.length && !frame.ran[pc]) {
            frame.ran[pc] = true;
        }
    }

    @Override
    public void stored(Word address, Word key, Word before, Word after) {
        if (after.w2() != 0 && after.w0() != before.w0()) {
            addressesStored.add(after.toAddress());
        }
    }

    @Override
    public void exited(Message message, Exit exit) {
        Stop origin = exit.ok() ? null : originOf(message, exit);
        if (message.depth() == 0) {
            stop = origin;
        } else {
            frame = frames.get(message.depth() - 1);
            frame.lastCallsStop = origin;
        }
    }

    /** A frame that fails as its last call did has passed that failure on. */
    private Stop originOf(Message message, Exit exit) {
        Stop inner = frame.lastCallsStop;
        if (inner != null
                && exit.status() == Status.REVERT
                && Arrays.equals(inner.exit().output(), exit.output())) {
            return inner;
        }
        int[] blocks = new int[Math.min(frame.entered, BLOCKS_KEPT)];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = frame.blocks[(frame.entered - 1 - i) & (BLOCKS_KEPT - 1)];
        }
        Stop own = new Stop(message, exit, frame.compiled, blocks);
        if (failedAssert == null && own.isAssert()) {
            failedAssert = own;
        }
        return own;
    }
}
