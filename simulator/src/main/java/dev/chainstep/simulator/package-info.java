/** The simulated chain, and the storage that built-in nodes are made of. It knows no system. */
@NullMarked
package dev.chainstep.simulator;

import org.jspecify.annotations.NullMarked;
