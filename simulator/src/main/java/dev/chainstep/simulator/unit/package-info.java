/** Stores for work units, in memory and on SQLite, and the driver that runs a lifecycle and crashes it. */
@NullMarked
package dev.chainstep.simulator.unit;

import org.jspecify.annotations.NullMarked;
