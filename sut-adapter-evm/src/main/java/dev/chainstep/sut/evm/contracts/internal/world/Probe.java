package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.Signals.Rank;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.build.Place;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Watch;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Signals the branches, comparisons and writes of contracts to the explorer, less those of the compiler's plumbing. */
final class Probe extends Watch {
    static final int READ = 0;

    /** A loop that goes on for longer shows nothing more, and runs until its gas is gone. */
    private static final int MOST_BRANCHES = 5_000;

    private static final int MOST_VALUES = 24;
    private static final int MOST_ACCESSES = 128;
    private static final int BITS_OF_A_MEMORY_OFFSET = 14;
    private static final int SMALL_COUNT = 8;
    private static final boolean[] NO_CODE = {};

    /** What was written. */
    final List<Word> written = new ArrayList<>();

    /** The hashes that were themselves looked up in a mapping. */
    final List<Word> keys = new ArrayList<>();

    /** The first {@link #accesses} are hashes of the slots that were used. The last bit tells a read from a write. */
    final int[] slots = new int[MOST_ACCESSES];

    int accesses;

    private final int salt;
    private final boolean[][] plumbingByCode;
    private final long[] selectors = new long[Message.DEPTH_LIMIT + 2];
    private final List<Word> hashes = new ArrayList<>();
    private @Nullable Signals signals;
    private Agenda seconds = new Agenda(0);
    private Agenda blocks = new Agenda(0);
    private boolean[] plumbing = NO_CODE;
    private int firstSite;
    private long selector;
    private int branches;
    private int lastBranch;

    /** @param salt tells the sites of one release from those of another */
    Probe(Project project, Tally tally, int salt) {
        super(project, tally);
        this.salt = salt;
        plumbingByCode = new boolean[project.codes().size()][];
    }

    /** From now on, until {@link #mute}. */
    void signalTo(Signals listener, Agenda inSeconds, Agenda inBlocks) {
        signals = listener;
        seconds = inSeconds;
        blocks = inBlocks;
        branches = accesses = 0;
        written.clear();
        keys.clear();
        hashes.clear();
    }

    void mute() {
        signals = null;
    }

    @Override
    public void entered(Message message) {
        super.entered(message);
        byte[] data = message.data();
        selectors[message.depth()] = data.length < Member.SELECTOR_LENGTH
                ? -1
                : Integer.toUnsignedLong(ByteBuffer.wrap(data).getInt());
        resume(message.depth());
    }

    @Override
    public void exited(Message message, Exit exit) {
        super.exited(message, exit);
        if (message.depth() > 0) {
            resume(message.depth() - 1);
        }
    }

    private void resume(int depth) {
        Compiled compiled = running();
        selector = selectors[depth];
        firstSite = (salt + 2 * (compiled == null ? -1 : compiled.index())) << 20;
        plumbing = compiled == null ? NO_CODE : plumbingOf(compiled);
    }

    /** Where the code comes from no statement. */
    private boolean[] plumbingOf(Compiled compiled) {
        boolean[] found = plumbingByCode[compiled.index()];
        if (found == null) {
            found = plumbingByCode[compiled.index()] =
                    new boolean[compiled.bytecode().length()];
            for (int pc = 0; pc < found.length; pc++) {
                Place place = compiled.bytecode().sourceMap().at(pc);
                found[pc] = (place == null || place.isDefinition())
                        && !compiled.bytecode().sourceMap().isEmpty();
            }
        }
        return found;
    }

    @Override
    public void branched(Code code, int pc, boolean taken) {
        if (signals != null && !isPlumbing(pc) && ++branches < MOST_BRANCHES) {
            lastBranch = firstSite + 2 * pc + (taken ? 1 : 0);
            signals.branch(lastBranch);
        }
    }

    private boolean isPlumbing(int pc) {
        return pc < plumbing.length && plumbing[pc];
    }

    @Override
    public void compared(Code code, int pc, Opcode opcode, Word left, Word right) {
        Signals listener = signals;
        if (listener == null || branches >= MOST_BRANCHES) {
            return;
        }
        if (left.fitsLong() && right.fitsLong()) {
            compare(listener, pc, left.w0(), right.w0());
        } else if ((left.w0() | right.w0()) == 0 && opcode != Opcode.LT && opcode != Opcode.GT) {
            // Short bytes, such as a bytes4, fill a word from the left, and are drawn as plain numbers.
            int padding = left.or(right).toBigInteger().getLowestSetBit() & -Byte.SIZE;
            listener.compare(
                    firstSite + 2 * pc,
                    left.shiftRight(padding).toBigInteger(),
                    right.shiftRight(padding).toBigInteger());
        } else if (!isPlumbing(pc)
                || !(left.equals(right) || Math.min(left.bitLength(), right.bitLength()) <= BITS_OF_A_MEMORY_OFFSET)) {
            boolean signed = opcode == Opcode.SLT || opcode == Opcode.SGT;
            listener.compare(
                    firstSite + 2 * pc,
                    signed ? new BigInteger(left.toBytes()) : left.toBigInteger(),
                    signed ? new BigInteger(right.toBytes()) : right.toBigInteger());
        }
    }

    private void compare(Signals listener, int pc, long left, long right) {
        boolean isRoutine = left == selector
                || right == selector
                || (isPlumbing(pc) && (left == right || (left | right) >>> BITS_OF_A_MEMORY_OFFSET == 0));
        if (!isRoutine) {
            listener.compare(firstSite + 2 * pc, left, right);
            long earlier = Math.min(left, right);
            long later = Math.max(left, right);
            if (earlier == seconds.now() && later <= Testbed.LAST_SECOND) {
                seconds.add(later);
            } else if (earlier == blocks.now() && later < 8 * Testbed.FIRST_BLOCK) {
                blocks.add(later);
            }
        }
    }

    @Override
    public void stored(Word address, Word key, Word before, Word after) {
        super.stored(address, key, before, after);
        access(address, key, before.equals(after) ? READ : 1);
        if (signals != null && written.size() < MOST_VALUES) {
            written.add(after);
            long change = 3L * (before.isZero() ? 0 : after.isZero() ? 1 : 2) + Integer.signum(after.compareTo(before));
            signals.feature(Rank.EVENT, Signals.mix(lastBranch + 31L * written.size(), change));
            // Counters and phases, of which code often asks only much later.
            if (key.bitLength() <= Byte.SIZE && after.clamped() <= SMALL_COUNT) {
                signals.stateFeature(Rank.SIZE, Signals.mix(firstSite + key.w0(), 100 + after.w0()));
            }
        }
    }

    @Override
    public void loaded(Word address, Word key, Word value) {
        access(address, key, READ);
    }

    private void access(Word address, Word key, int how) {
        if (accesses < MOST_ACCESSES) {
            slots[accesses++] = (int) Signals.mix(address.w0(), key.w0()) << 1 | how;
        }
    }

    @Override
    public void hashed(byte[] memory, int offset, int size, Word hash) {
        if (signals != null && hashes.size() < MOST_VALUES) {
            Word key = size == 2 * Word.BYTES ? Word.read(memory, offset) : null;
            if (key != null && hashes.contains(key)) {
                keys.add(key);
            }
            hashes.add(hash);
        }
    }
}
