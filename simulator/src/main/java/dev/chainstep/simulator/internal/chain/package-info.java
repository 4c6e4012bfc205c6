/** The simulated chain: its mempool, forks and restarts. */
@NullMarked
package dev.chainstep.simulator.internal.chain;

import org.jspecify.annotations.NullMarked;
