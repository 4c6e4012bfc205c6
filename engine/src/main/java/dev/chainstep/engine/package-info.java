/** What a command line needs besides a suite: jobs on trace files, the report of a run, and explanations. */
@NullMarked
package dev.chainstep.engine;

import org.jspecify.annotations.NullMarked;
