/** Gives up a call into a SUT in this JVM that does not return. */
@NullMarked
package dev.chainstep.engine.internal.watch;

import org.jspecify.annotations.NullMarked;
