package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.util.HashMap;
import java.util.Map;

/**
 * Learns which rejections other arguments get past. One that the state alone decides, as a wall or a missing role does,
 * is not worth another candidate.
 */
final class Patience {
    private static final int MOST_CAUSES = 4096;

    /** A cause keeps all its retries while one in so many gets past it. */
    private static final int WORTHWHILE = 24;

    /** What came of trying again in the same state. */
    static final class Cause {
        private long retries;
        private long escapes;

        void retried(boolean escaped) {
            retries++;
            escapes += escaped ? 1 : 0;
        }

        boolean isWorthRetrying(Draw draw) {
            long deserved = WORTHWHILE * (escapes + 1);
            return deserved >= retries || draw.below((int) Math.min(retries / deserved + 1, 16)) == 0;
        }
    }

    private final Map<Long, Cause> causes = new HashMap<>();

    /** Of the step that was just tried: its kind, and the last thing that it compared. */
    Cause causeOf(Node<?> rejected, Signals signals) {
        if (causes.size() > MOST_CAUSES) {
            causes.clear();
        }
        long id = Signals.mix(rejected.kind, signals.comparisons() == 0 ? 0 : signals.site(0));
        return causes.computeIfAbsent(id, same -> new Cause());
    }
}
