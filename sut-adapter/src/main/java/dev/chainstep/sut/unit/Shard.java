package dev.chainstep.sut.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;

/** One of {@code total} equal ranges of the key bytes 0 to 255. */
public record Shard(int index, int total) {
    public static final int KEY_BYTES = 256;

    /** The nine shard counts. */
    public static final ImmutableList<Integer> COUNTS = ImmutableList.of(1, 2, 4, 8, 16, 32, 64, 128, 256);

    /** All key bytes. */
    public static final Shard ALL = new Shard(0, 1);

    public Shard {
        checkCount(total);
        checkArgument(index >= 0 && index < total, "there is no shard %s of %s", index, total);
    }

    public static boolean isCount(long shards) {
        return shards > 0 && KEY_BYTES % shards == 0;
    }

    public static void checkCount(long shards) {
        checkArgument(isCount(shards), "a shard count must divide 256, and %s does not", shards);
    }

    public int firstByte() {
        return index * (KEY_BYTES / total);
    }

    /** One past the last key byte. */
    public int endByte() {
        return (index + 1) * (KEY_BYTES / total);
    }

    public boolean holds(int keyByte) {
        return keyByte >= firstByte() && keyByte < endByte();
    }

    /** Whether the key byte {@code id mod 256} is this shard's. */
    public boolean holdsId(long id) {
        return holds(Math.floorMod(id, KEY_BYTES));
    }

    public Cursor cursorAfter() {
        return new Cursor(index + 1, total);
    }

    @Override
    public String toString() {
        return "shard " + index + " of " + total;
    }
}
