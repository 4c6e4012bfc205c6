/** The SUT's side of a trace (steps, transitions, fragments), and the requirements and labels that are stated on it. Nothing here can see a model's state. */
@NullMarked
package dev.chainstep.properties.invariant;

import org.jspecify.annotations.NullMarked;
