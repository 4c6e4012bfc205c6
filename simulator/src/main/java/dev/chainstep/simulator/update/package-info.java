/** The built-in update node: mutable, stored and journaled, written apart from the model. It carries the seeded faults. */
@NullMarked
package dev.chainstep.simulator.update;

import org.jspecify.annotations.NullMarked;
