/** The shrinker: passes that propose smaller traces, for any system's operations and config. Internal. */
@NullMarked
package dev.chainstep.engine.internal.shrink;

import org.jspecify.annotations.NullMarked;
