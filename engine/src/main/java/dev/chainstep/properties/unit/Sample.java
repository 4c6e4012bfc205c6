package dev.chainstep.properties.unit;

import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * A fixture as the harness holds it.
 *
 * @param origin what the user gave or generated
 * @param reduced what is left of its JSON after shrinking; null for all of it
 */
record Sample<F>(F origin, @Nullable Value reduced) {}
