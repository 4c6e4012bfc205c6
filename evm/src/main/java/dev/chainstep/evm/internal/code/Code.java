package dev.chainstep.evm.internal.code;

import static com.google.common.primitives.Bytes.concat;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Immutable bytecode. Equal code is mostly one object, in every thread, so that it is analysed once. */
public final class Code {
    public static final Code NONE = new Code(Bytes.NONE);

    private static final byte[] DELEGATION = {(byte) 0xef, 1, 0};
    private static final int MOST_BYTES_KEPT = 2 << 20;
    private static final int BYTES_OF_AN_ENTRY = 64;
    private static final LoadingCache<ByteBuffer, Code> KNOWN = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_BYTES_KEPT)
            .weigher((ByteBuffer bytes, Code code) -> code.size() + BYTES_OF_AN_ENTRY)
            .build(CacheLoader.from(bytes -> new Code(bytes.array())));

    private final byte[] bytes;
    private final int hashCode;

    // Threads may race to fill these. Each finds the same immutable value.
    private @Nullable Word hash;
    private volatile @Nullable BitSet destinations;

    private Code(byte[] bytes) {
        this.bytes = bytes;
        hashCode = Arrays.hashCode(bytes);
    }

    /** The bytes are not copied, and must never change. */
    public static Code of(byte[] bytes) {
        return bytes.length == 0 ? NONE : KNOWN.getUnchecked(ByteBuffer.wrap(bytes));
    }

    /** The code of an account that runs another's, by EIP-7702. */
    public static Code delegatingTo(Word address) {
        return of(concat(DELEGATION, address.toAddressBytes()));
    }

    /** The account whose code this stands for, if any. */
    public @Nullable Word delegate() {
        int start = DELEGATION.length;
        return bytes.length == start + Word.ADDRESS_BYTES && Arrays.equals(bytes, 0, start, DELEGATION, 0, start)
                ? Word.of(Bytes.slice(bytes, start, Word.ADDRESS_BYTES))
                : null;
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return bytes.length;
    }

    public boolean isEmpty() {
        return bytes.length == 0;
    }

    public Word hash() {
        if (hash == null) {
            hash = Keccak.of(bytes);
        }
        return hash;
    }

    /** Past the end, code reads as STOP. */
    int byteAt(int pc) {
        return pc < bytes.length ? bytes[pc] & 0xff : 0;
    }

    Opcode opcodeAt(int pc) {
        return Opcode.of(byteAt(pc));
    }

    /** The pc of the next instruction. */
    int after(int pc) {
        return pc + Opcode.lengthOf(byteAt(pc));
    }

    Word pushedAt(int pc) {
        return Word.of(Bytes.slice(bytes, pc + 1, after(pc) - pc - 1));
    }

    boolean isJumpDestination(long pc) {
        BitSet found = destinations;
        if (found == null) {
            found = new BitSet();
            for (int at = 0; at < bytes.length; at = after(at)) {
                found.set(at, opcodeAt(at) == Opcode.JUMPDEST);
            }
            destinations = found;
        }
        return pc < bytes.length && found.get((int) pc);
    }

    /** Where the run of instructions ends, exclusively, that a tracer was told starts at pc. */
    public int endOfBlock(int pc) {
        int at = pc;
        while (at < bytes.length && (at == pc || opcodeAt(at) != Opcode.JUMPDEST)) {
            boolean last = opcodeAt(at).endsBlock();
            at = after(at);
            if (last) {
                break;
            }
        }
        return Math.min(at, bytes.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Code that && hashCode == that.hashCode && Arrays.equals(bytes, that.bytes));
    }

    @Override
    public int hashCode() {
        return hashCode;
    }

    @Override
    public String toString() {
        return "0x" + HexFormat.of().formatHex(bytes);
    }
}
