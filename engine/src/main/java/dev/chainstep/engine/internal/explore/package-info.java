/**
 * Guided search on any {@link dev.chainstep.engine.internal.explore.World}: it tries steps, keeps those that show a new
 * feature, and mutates them. All that it varies is a list of numbers for each step, and a seed decides every one.
 */
@NullMarked
package dev.chainstep.engine.internal.explore;

import org.jspecify.annotations.NullMarked;
