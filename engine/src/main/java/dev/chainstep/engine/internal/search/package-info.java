/** Asks a strategy for traces, and runs them in batches on threads and shards, or as jqwik chains. */
@NullMarked
package dev.chainstep.engine.internal.search;

import org.jspecify.annotations.NullMarked;
