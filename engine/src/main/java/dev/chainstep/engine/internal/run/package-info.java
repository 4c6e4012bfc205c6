/** One trace on one SUT: the loop, and the oracles that judge each step. */
@NullMarked
package dev.chainstep.engine.internal.run;

import org.jspecify.annotations.NullMarked;
