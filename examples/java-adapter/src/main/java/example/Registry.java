package example;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The system under test: the commit-reveal part of an update node. It knows nothing of Chainstep. */
public final class Registry {
    private static final boolean BUG = Boolean.getBoolean("bug");

    public record Commit(long sip, long author) {}

    private final long window;
    private final Map<Commit, Long> committedAt = new LinkedHashMap<>();
    private final Set<Long> revealed = new HashSet<>();
    private long slot;

    public Registry(long window, long firstSlot) {
        this.window = window;
        slot = firstSlot;
    }

    public void advance(long slots) {
        slot += slots;
    }

    public boolean commit(long sip, long author, boolean signed) {
        return signed && committedAt.putIfAbsent(new Commit(sip, author), slot) == null;
    }

    public boolean reveal(long sip, long author) {
        Long since = committedAt.get(new Commit(sip, author));
        long wait = BUG ? window - 1 : window; // The planted bug: a revelation may come one slot early.
        return since != null && since + wait <= slot && revealed.add(sip);
    }

    public Set<Commit> commits() {
        return committedAt.keySet();
    }

    public String status(Commit commit) {
        return committedAt.get(commit) + window <= slot ? "stably-submitted" : "submitted";
    }
}
