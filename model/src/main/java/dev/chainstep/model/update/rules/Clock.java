package dev.chainstep.model.update.rules;

import com.google.common.math.LongMath;
import dev.chainstep.model.update.UpdateConfig;

/** The present slot, and what the config makes of it. */
public record Clock(UpdateConfig config, long now) {
    /** A slot that no trace reaches. */
    public static final long NEVER = Long.MAX_VALUE;

    public long window() {
        return config.stabilityWindow();
    }

    /** The slot from which an event in the given slot is stable. */
    public long stableFrom(long slot) {
        return LongMath.saturatedAdd(slot, window());
    }

    public boolean isStable(long slot) {
        return stableFrom(slot) <= now;
    }

    /** The first epoch start strictly after now. */
    public long nextEpoch() {
        return now - (now - config.startSlot()) % config.slotsPerEpoch() + config.slotsPerEpoch();
    }

    public boolean startsEpoch() {
        return nextEpoch() - now == config.slotsPerEpoch();
    }

    /** The slot in this epoch at which endorsements are tallied. */
    public long endorsementTally() {
        return nextEpoch() - window();
    }

    /** This epoch's tally counts the endorsements before this slot. */
    public long cutoff() {
        return nextEpoch() - 2 * window();
    }

    public Clock at(long slot) {
        return new Clock(config, slot);
    }
}
