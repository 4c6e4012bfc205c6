package dev.chainstep.sut.evm.internal.backend;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.state.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * What a view gave.
 *
 * @param footprint what it read, if that is known
 */
public record Reading(Receipt receipt, @Nullable Footprint footprint) {
    /** Whether it is known that the view would give the same now. */
    public boolean isCurrent() {
        return footprint != null && footprint.holds();
    }
}
