/** What a command line needs besides a suite: the report of a run, and the explanation of a trace. */
@NullMarked
package dev.chainstep.engine;

import org.jspecify.annotations.NullMarked;
