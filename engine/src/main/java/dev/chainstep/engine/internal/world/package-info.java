/** A suite as a world for the explorer: its Actions drawn from steered choices, and the features of what they do. */
@NullMarked
package dev.chainstep.engine.internal.world;

import org.jspecify.annotations.NullMarked;
