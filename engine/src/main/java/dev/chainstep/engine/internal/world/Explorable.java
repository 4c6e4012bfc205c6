package dev.chainstep.engine.internal.world;

import dev.chainstep.properties.Blueprint;

/**
 * A model that brings its own world to explore, as contracts bring the embedded EVM. The SUT is then sent the operations
 * of that world's traces as they are.
 */
public interface Explorable<C extends Record> {
    /** A new one, which only one thread at a time will use. */
    Stage<C, ?> stage(Blueprint<C, ?> suite);

    /** The default of {@code --explore}. The search spends it all, and does not ease off when nothing new is found. */
    int effort();
}
