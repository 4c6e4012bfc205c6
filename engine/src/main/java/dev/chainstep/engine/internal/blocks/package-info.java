/**
 * Following blocks, as a system that is derived from the user's: its model is a tree with the user's state at each
 * block, its Actions make the forks, and its second runs need no model. {@link Followers} puts it together.
 */
@NullMarked
package dev.chainstep.engine.internal.blocks;

import org.jspecify.annotations.NullMarked;
