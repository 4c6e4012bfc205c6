/** The lockstep runner, the search and the replay of files. Internal: users reach it through a suite. */
@NullMarked
package dev.chainstep.engine.internal.run;

import org.jspecify.annotations.NullMarked;
