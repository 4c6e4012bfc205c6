package dev.chainstep.engine.internal.shrink;

/** Delta debugging: tries to remove large runs of items, then ever smaller ones. */
public final class Chunks {
    /** Tries to remove the items from one position up to another, and says whether that worked. */
    public interface Removal {
        boolean remove(int from, int to);
    }

    private Chunks() {}

    /** Goes from the end, since later items tend to depend on earlier ones. */
    public static void remove(java.util.function.IntSupplier count, int smallest, Removal removal) {
        for (int size = count.getAsInt(); size >= smallest; size = size == 1 ? 0 : (size + 1) / 2) {
            for (int to = count.getAsInt(); to > 0; to -= size) {
                if (removal.remove(Math.max(0, to - size), to)) {
                    to = Math.min(to, count.getAsInt() + size);
                }
            }
        }
    }
}
