/** The config fields and settings that a user has fixed. */
@NullMarked
package dev.chainstep.engine.internal.pins;

import org.jspecify.annotations.NullMarked;
