package dev.chainstep.engine.internal.derive;

import dev.chainstep.engine.internal.explore.Choices;

/** Makes values of one schema from choices. */
interface Generator {
    /** @throws IllegalArgumentException if a constructor refuses what was chosen */
    Object make(Choices choices);
}
