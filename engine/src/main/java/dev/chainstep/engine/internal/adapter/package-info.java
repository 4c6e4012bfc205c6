/** Holds an adapter in another process against the rules of the process protocol. */
@NullMarked
package dev.chainstep.engine.internal.adapter;

import org.jspecify.annotations.NullMarked;
